"""Bearer tokens: a signed JWT that names an account. What it may open is looked up on each request."""

from datetime import timedelta

import jwt

from analytics.errors import PacenoteError
from store.accounts import account_with_id
from store.database import Database
from store.tables import Account
from store.tables.base import real_now

_ALGORITHM = "HS256"
_AUDIENCE = "pacenote"


class UnauthorizedError(PacenoteError):
    code = "unauthorized"


def issue_token(account: Account, secret: str, days: float) -> str:
    claims = {"sub": account.id, "aud": _AUDIENCE, "exp": real_now() + timedelta(days=days)}
    return jwt.encode(claims, secret, _ALGORITHM)


def account_of(db: Database, token: str, secret: str) -> Account:
    try:
        claims = jwt.decode(
            token, secret, [_ALGORITHM], audience=_AUDIENCE, options={"require": ["exp", "sub"]}
        )
        if account := account_with_id(db, claims["sub"]):
            return account
        problem = "The token's account no longer exists."
    except jwt.ExpiredSignatureError:
        problem = "The token has expired."
    except jwt.InvalidTokenError:
        problem = "The token is not valid here."
    raise UnauthorizedError(f"{problem} Get a new one with `pacenote token NAME`.")
