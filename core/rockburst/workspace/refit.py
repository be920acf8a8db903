"""The process that refits one network for the model cache: an order on standard input, the model on output."""

import pickle
import sys

from rockburst.evaluation.evaluate import fit_final
from rockburst.processes import exit_with

if __name__ == "__main__":
    exit_with(int(sys.argv[1]))
    sys.stdout.buffer.write(pickle.dumps(fit_final(*pickle.load(sys.stdin.buffer))))
