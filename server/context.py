"""What a handler can ask for: the coach, and the signed-in account."""

from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from agent import Coach
from store.tables import Account
from store.tokens import UnauthorizedError, account_of

_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _coach(request: Request) -> Coach:
    coach: Coach = request.app.state.coach
    return coach


TheCoach = Annotated[Coach, Depends(_coach)]


def _account(request: Request, coach: TheCoach, bearer: _Bearer) -> Account:
    if bearer is None:
        raise UnauthorizedError("Send `Authorization: Bearer TOKEN`. Get a token with `pacenote token NAME`.")
    return account_of(coach.db, bearer.credentials, request.app.state.secret)


SignedIn = Annotated[Account, Depends(_account)]
