"""How people ask about their history."""

from tools.cues import ALL_SPORTS, IN_UNITS, KM, PERIOD, SPORT, cue

EXAMPLES = [
    "How far did I run last week?",
    "What was my longest ride ever?",
    "How many runs over 20 km did I do this year?",
    "What was my average pace in March?",
    "What was my biggest month in 2024?",
    "What was my mileage last week?",
    "Hours spent lifting last week?",
    "Tell me about my last run",
    "List my races",
    "What did I do yesterday?",
    "Did I train on Monday?",
    "When did I last swim?",
    "How much time did I spend training in June?",
    "How much ground have I covered on the bike so far?",
    "Find activities with “hill” in the title or name",
    "Show everything I logged or recorded in my history since June",
    "Which sessions and workouts did I complete last weekend?",
    "What is my fastest 10K?",
    "Did I run more this month than last month?",
    "Give me a summary or recap of last week",
    "How was my run on Sunday?",
    "What day and date did I run a marathon?",
]

_MORE = r"over|above|beyond|(longer|more|further|farther|greater) than|at least|exceeding|min(imum)?( of)?"
_LESS = r"under|below|(shorter|less|faster|quicker) than|at most|up to|sub|max(imum)?( of)?"
_TOP = r"(high|bigg|larg|great|heavi|busi)est|most|max(imum)?|peak|(?<=my )record"
_BOTTOM = r"(low|small|light|quiet)est|least|fewest|min(imum)?"
_SESSIONS = r"<sport>|activit(y|ies)|sessions?|workouts?|races?"
_DISTANCE = rf"distances?|mileage|kilometrage|volume|miles|{KM}|met(er|re)s|length"
_ADVERBS = {"day": "daily", "week": "weekly", "month": "monthly", "year": "yearly|annual(ly)?"}

_FILTERS = [
    cue(r"((called|named|titled|labell?ed|containing|mentioning) )?<title>", name="{0}"),
    cue(r"park ?runs?", name="parkrun"),
    cue(r"(between |from )?<distance> (and|to) <distance>( long)?", min_distance="{0}", max_distance="{1}"),
    cue(r"(between |from )?<time> (and|to) <time>( long)?", min_time="{0}", max_time="{1}"),
    cue(
        rf"({_MORE}) (a )?<distance>|<distance> (or (more|longer|further|over)|plus|and (up|over|above))",
        min_distance="{0}",
    ),
    cue(rf"({_LESS}) (a )?<distance>|<distance> or (less|shorter|under)", max_distance="{0}"),
    cue(rf"(last(ing|ed) |took )?({_MORE}) <time>|<time> (or (more|longer)|plus)", min_time="{0}"),
    cue(rf"(last(ing|ed) |took )?({_LESS}) <time>|<time> or (less|shorter)", max_time="{0}"),
    cue(r"((about|around|roughly) )?<distance>( distance| long)?", distance="{0}"),
    cue(r"(?<!how )long(?= (<sport>|ones?))", kind="long"),
    cue(r"easy", kind="easy", exclusive=True),
    cue(r"(hard|quality)( sessions?| workouts?)?", kind="workout", exclusive=True),
    *(
        cue(f"{day}days", weekdays=[f"{day}day"])
        for day in ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")
    ),
    cue(r"weekends", weekdays=["saturday", "sunday"]),
]

_GROUPS = [
    cue(
        r"(by|per|each|which|what|for each) (weekday|day of (the )?week)|days of the week", group_by="weekday"
    ),
    cue(
        r"(by|per|each|which|what|across|between) (sports?|disciplines?|activity types?|types? of activity)",
        group_by="sport",
    ),
    cue(
        r"(how many|number of) (rest |active |training )?days( off)?|rest days",
        action="count",
        group_by="day",
    ),
    *(
        cue(
            rf"{span} (by|to|on|over) {span}|{adverb}|{span}s?(?<!what day)(?<!which day)",
            group_by=span,
        )
        for span, adverb in _ADVERBS.items()
    ),
]

_ORDINALS = [
    cue(r"top <number>", action="rank", limit="{0}"),
    cue(r"<number>(?= (\w+est|best|most))", limit="{0}"),
    cue(
        r"(last|latest|most recent|previous) <number>|<number> (latest|most recent)",
        action="list",
        limit="{0}",
    ),
    cue(r"(first|earliest|oldest) <number>", action="list", order="lowest", limit="{0}"),
    cue(r"(?<=est )(first|to \w+est)"),
]

_RANKS = [
    cue(
        r"(longest|most)( (in|by))? (time|duration)|(?<=longest )(in|by) (time|duration)",
        action="rank",
        measure="time",
    ),
    cue(
        r"fastest( pace| speed| time)?|quickest( pace| time)?|best (average )?(pace|speed|time)",
        action="rank",
        measure="speed",
    ),
    cue(
        r"(personal )?best( time)?|(personal |(?<=my )|(?<=> ))record|pb|pr",
        given="distance",
        action="rank",
        measure="speed",
    ),
    cue(r"slowest( pace| speed| time)?|worst pace", action="rank", measure="speed", order="lowest"),
    cue(r"hilliest", action="rank", measure="elevation"),
    cue(r"flattest", action="rank", measure="elevation", order="lowest"),
    cue(r"longest|furthest|farthest", action="rank"),
    cue(r"shortest", action="rank", order="lowest"),
    cue(r"most (often|frequent(ly)?|active)", action="rank", measure="count"),
    cue(
        r"when(?=.* last$)|(last time|most recent(ly)?|latest|last(?! on | for |$))(?! few)",
        action="list",
        limit=1,
    ),
    cue(r"first( time)?|earliest|oldest", action="list", order="lowest", limit=1),
    cue(rf"(?<=most )(?={_SESSIONS})", given="group_by", measure="count"),
    cue(rf"({_TOP})(?! (heart rate|hr|power|speed))|highest", action="rank"),
    cue(rf"({_BOTTOM})(?! (heart rate|hr))|lowest", action="rank", order="lowest"),
    cue(r"best|top", given="group_by", action="rank"),
    cue(r"rank(ed|ing)?|sort(ed)?|order(ed)?|top", action="rank"),
]

_MEASURES = [
    cue(r"average|avg|mean|typical(ly)?|usual(ly)?|normally|averag(ed|ing)", action="average"),
    cue(
        r"(how (many|much) )?((met(er|re)s|feet) (of )?)?"
        r"(elevation( gain(ed)?)?|climb(ing|ed|s)?|vert(ical)?|ascent|altitude gain)"
        r"( met(er|re)s| feet)?|(how many )?(met(er|re)s|feet)(?= .*climb)",
        measure="elevation",
    ),
    cue(r"heart ?rate|hr|pulse|bpm", measure="heart_rate"),
    cue(r"power|watts|wattage", measure="power"),
    cue(r"how (fast|quick(ly)?)|paces?|speed", measure="speed"),
    cue(r"how long( ago| since)", action="list", limit=1),
    cue(r"how long(?= (is|was|are|were))"),
    cue(r"how (long|much time)|(how many )?(hours|minutes)|(moving )?(?<!all )time|duration", measure="time"),
    *IN_UNITS,
    cue(rf"(how many )?({_DISTANCE})|how far|how many", given="units", measure="distance"),
    cue(rf"(how many )?({_DISTANCE})|how far", measure="distance"),
    cue(r"(how many|number of)( times)?|how (often|frequently)|count", given="group_by", measure="count"),
    cue(r"(how many|number of)( times)?|how (often|frequently)|count", action="count", group_by=None),
    cue(r"break ?down|broken down|break|split|group(ed)?"),
    cue("", given="group_by", action="group"),
    cue(
        r"totals?|sum|add(ed)? up|altogether|combined|tally|how much|summar(y|i[sz]e)|compare[d]?",
        action="total",
        group_by=None,
    ),
    cue(r"(more|less|further|farther)(?=.*<period>.*<period>)", action="total"),
]

CUES = [
    *_FILTERS,
    ALL_SPORTS,
    *_GROUPS,
    *_ORDINALS,
    *_RANKS,
    *_MEASURES,
    cue(r"rac(es?|ed|ing)", kind="race", exclusive=True),
    cue(r"list|find|which", action="list"),
    cue(r"all time|ever|lifetime", period="all time"),
    PERIOD,
    SPORT,
    # A follow-up that asks for something else starts from the filters alone.
    cue("", given="action", order=None, limit=None),
    cue("", given="action sport", group_by=None),
]
