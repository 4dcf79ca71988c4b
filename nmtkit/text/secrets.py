"""Tokens that a model file must not spell, however often its corpus has them."""

import re

_SECRET = re.compile(
    r"""
      :// | www\. | \w@\w                           # https://host/?token=x, ann@example.org
    | \w\w\.[a-z]{2}                                # db.internal
    | (?<![^=:])~?/[\w.-]+/                         # /home/ann
    | \d(?:\W?\d){5} | (?:\d+\.){3}\d               # +1-555-0134, 10.0.0.5
    | ^(?!<)(?=.{8}).*?(?:[A-Za-z]\d | \d[A-Za-z])  # sk_live_4eC39H, but not <number1>
    | [a-z](?:[A-Z]+[a-z]{1,2}){2}[A-Z]             # wJalXUtnFEMI, but not getValueAt
    | [A-Z\d]{4}-[A-Z\d]{4}                         # ABCD-EFGH-1234
    """,
    re.VERBOSE,
)


def is_secret(token: str) -> bool:
    """Whether it looks like an address, a long number or a key, or holds one."""
    return not (token.isalpha() and token[1:].islower()) and bool(_SECRET.search(token))
