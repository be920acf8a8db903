"""Sentences about the governing criterion."""

from rockburst.mechanics.governing import title_in_words

STYLES = {"criterion_title": title_in_words}
SENTENCES = {
    "governing.model_alone": "The adopted grade is the model's.",
    "governing.model": "The adopted grade is the model's, with that of {criterion} beside it.",
    "governing.criterion": "The adopted grade is that of {criterion}, with the model's beside it.",
    "governing.higher": "The adopted grade is the higher of the model's and that of {criterion}.",
    "governing.disagree": "Against the model, {criterion} is higher for {higher} and lower for {lower}.",
    "governing.agree": "The model and {criterion} agree wherever both give a grade.",
    "governing.no_index": "{criterion} grades nothing here, for want of {index}.",
    "governing.no_model": "The model grades nothing here, so the two cannot be compared.",
    "governing.row_lacks_index": "{criterion:criterion_title} needs {index}, which does not follow from this row.",
    "governing.no_k": "The model needs k here, and none is stated.",
    "doubt.unchecked_criterion": "The table of {title:criterion_title} is unchecked: it has not been compared with its "
    "source. Check each limit against your own copy, and then confirm it.",
    "accuracy.criterion_governs": "That is the accuracy of the model alone. {title:criterion_title} has a say in the "
    "adopted grades, and its accuracy is not measured here.",
    "sigma_1.alone": "The sheet gives σ1 in column '{column}', but neither σθ nor a depth. If it is the in-situ "
    "stress, adopt a criterion that reads σc/σ1, such as Barton's. Choose the column here only if it is a numerical "
    "model's stress at the wall.",
    "criterion.edited": "{title} as edited",
    "criterion.own": "Own criterion",
    "criterion.unchecked_name": "{title} (unchecked)",
    "criterion.no_such": "There is no criterion '{name}'. Give a file, or one of {names:list}.",
    "criterion.none_named": "Name the criterion that is to be adopted or confirmed.",
    "criterion.lacks_columns": "A criterion's table needs a row for each class, and the columns Index, Range (or From "
    "and To) and Grade.",
    "criterion.no_such_index": "The index '{index}' is none that can be worked out. Write {indices:quoted_or}.",
    "criterion.bad_range": "The range '{text}' of the class '{label}' cannot be read. Write it as 2~4, <1 or >7.",
    "criterion.no_grade": "The class '{label}' needs one of the four grades: {grades:list}.",
    "criterion.not_adjoining": "The classes '{first}' and '{second}' must meet at one limit, with no gap or overlap.",
    "criterion.out_of_order": "The grades must rise from one end of the index to the other, and not all be none.",
    "criterion.worst_closed": "The most severe class, '{label}', must be open-ended, as in <1 or >0.7.",
    "criterion.class_count": "A criterion has from 2 to {limit} classes, counting that of no burst. This has {count}.",
    "criterion.two_values": "A criterion has one {key:field}, and the table gives {texts:quoted_and}.",
}
