"""The everyday words of a question, which belong to no tool."""

import re

FILLER = frozenset(
    """
    a an the my me i im ive we our you u your it its that this those these there them they one ones some
    any all is are was were be been being am do does did done doing have has had having got get gets go
    goes going went gone what whats when which who how of in on at for to from by with as and or but so if
    then than up out about over during within across into per each every now current currently vs versus
    just only again also really actually exactly roughly approximately please pls plz thanks thank thx
    cheers hi hello hey morning coach mate ok okay well quick quickly can could would like want wanted
    wants know tell show give gimme see let look check pull bring display remind say work figure curious
    wondering wonder question need help far total overall whole entire together much many managed manage
    clocked clock racked rack put made make take took taken spent spend end ended come came single
    """.split()  # noqa: SIM905
)

# A question with one of these wants judgement or facts that are not on file, whatever else it mentions.
BEYOND_TOOLS = re.compile(
    r"^(?:should|shall|will|is it|am i (?!\w+ing\b|on track|set))"
    r"|^(?:can|could|do|would) i (?!see|get|have|know|ask|need)"
    r"|\b(?:why|think|advi[cs]e|recommend\w*|suggest\w*|tips?|predict\w*|realistic|too|ready|safe|good|bad"
    r"|(?<!fast )(?<!quick )enough|miss(?:ed)?|skip(?:ped)?|plan(?:ned)?|burn\w*|calories|sle(?:ep|pt)|eat"
    r"|fe(?:el|lt)|hurts?|pain\w*|injur\w+|not|without|except|excluding|delete|remove|change|update"
    r"|tomorrow|next (?:week|month|year)|(?:weeks|months) (?:over|above|under|below|with))\b"
)

# "_" stands for words that a cue has used.
BEFORE_A_QUALIFIER = frozenset(
    """
    _ a an the my in on at for from by with of about during over per when is was are were many much and or
    what which how
    """.split()  # noqa: SIM905
)

UNWELL = re.compile(
    r"\b(?:pain\w*|hurts?|hurting|ach(?:e|es|ing)|injur\w+|sore|dizzy"
    r"|faint\w*|ill|sick|fever|chest|swollen|breathless)\b",
    re.IGNORECASE,
)
