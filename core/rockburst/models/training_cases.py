"""What a model is fitted on."""

from dataclasses import dataclass

import pandas as pd

from rockburst.arrays import BoolArray, IntArray


@dataclass(frozen=True)
class TrainingCases:
    """All that a model may learn from. Rows marked `validation` may stop its training but not drive it."""

    features: pd.DataFrame
    grades: IntArray
    sources: IntArray
    sites: IntArray
    validation: BoolArray | None = None

    def without_validation(self) -> TrainingCases:
        """The rows that may drive the training."""
        if self.validation is None:
            return self
        kept = ~self.validation
        return TrainingCases(self.features[kept], self.grades[kept], self.sources[kept], self.sites[kept])
