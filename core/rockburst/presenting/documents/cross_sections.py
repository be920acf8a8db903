"""Cross-sections as the blocks of a report."""

from collections.abc import Sequence

import pandas as pd

from rockburst.assessment.cross_section import CrossSection
from rockburst.presenting.cross_section import FAILURE_LIMITS, remarks
from rockburst.presenting.documents.document import Block, Paragraph, Picture
from rockburst.presenting.sentences import say_all


def cross_section_blocks(captioned: Sequence[tuple[str, CrossSection]]) -> list[Block]:
    """Each picture with what it shows, and the limits of the depth of failure once."""
    if not captioned:
        return []
    # Imported here, so that a report without one loads no drawing library.
    from rockburst.presenting.charts.cross_section import cross_section_picture

    blocks: list[Block] = []
    for caption, section in captioned:
        blocks += [Picture(cross_section_picture([section]), caption), Paragraph(say_all(remarks(section)))]
    if any(pd.notna(section.answer.failure_depth_m) for _, section in captioned):
        blocks.append(Paragraph(str(FAILURE_LIMITS)))
    return blocks
