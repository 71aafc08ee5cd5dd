"""Plans typed over several lines: a title, bullets, and headings that group the lines below them."""

import re

_BULLET = re.compile(r"\s*(?:[-–•]\s*|\*\s+|\d{1,2}[.)]\s+)")
_BEGINS_STEPS = re.compile(r"(?i)[\d(]|\b(?:warm[ -]?up|wu|open|lap|main(?: set)?)\b")
_COUNT = re.compile(r"(?i)(?:\d ?(?:[x×]|times|sets|reps|rounds)(?: of)?|[x×] ?\d+)[:\s]*$")


def without_fence(text: str) -> str:
    """A plan pasted from a chat comes in a Markdown code block."""
    return re.sub(r"(?m)^```\w*\s*?$", "", text)


def split_title(text: str) -> tuple[str | None, str]:
    """A first line is the title if it starts with #, or has no number and is not a step."""
    first, _, rest = without_fence(text).strip().partition("\n")
    if rest.strip() and (first.startswith("#") or not _BEGINS_STEPS.search(first)):
        return first.strip("#: \t"), rest
    return None, without_fence(text)


def with_brackets(text: str) -> str:
    """Puts brackets around the lines that are listed or indented below a heading."""
    written: list[str] = []
    headings: list[int] = []  # the depths of those still open
    lines = [line for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")]
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        while headings and _depth(line) <= headings[-1]:
            headings.pop()
            written.append(")\n")
        content = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
        if _depth(following) > _depth(line) and (_COUNT.search(content) or not re.search(r"[\d()]", content)):
            headings.append(_depth(line))
            written.append(content + " (\n")
        else:
            written.append(
                content + (" " if content.rstrip().endswith(":") and not _COUNT.search(content) else "\n")
            )
    return "".join(written) + ")" * len(headings)


def _depth(line: str) -> int:
    indent = len(line.expandtabs()) - len(line.expandtabs().lstrip())
    return 2 * indent + bool(_BULLET.match(line))
