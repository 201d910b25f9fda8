"""The same server on FastMCP, set up for speed: stateless, JSON answers, uvloop, httptools, aiohttp, orjson.

It has what mappy-mcp does around MCP to save time: a cache of verified tokens, and buffered logs.
"""

import gc
import hashlib
import hmac
import os
import sys
import time
import uuid
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated, Any

import aiohttp
import jwt
import orjson
import uvicorn
from fastmcp import FastMCP
from fastmcp.exceptions import ToolError
from fastmcp.server.auth import AccessToken, TokenVerifier
from fastmcp.server.dependencies import get_access_token
from fastmcp.server.middleware import CallNext, Middleware, MiddlewareContext
from fastmcp.tools import Tool, ToolResult
from mcp.types import TextContent, ToolAnnotations
from models import Location, Rating, Reply, Reviews
from pydantic import AwareDatetime, Field, PositiveInt
from redis.asyncio import BlockingConnectionPool, Redis
from starlette.responses import PlainTextResponse

Json = dict[str, Any]

LISTEN = os.environ["PEER_LISTEN"]
TOKEN_KEY = Path(os.environ["PEER_TOKEN_KEY_FILE"]).read_bytes()
BACKEND_SECRET = os.environ["PEER_BACKEND_SECRET"]
TOOLS = {tool["listing"]["name"]: tool for tool in orjson.loads(Path(os.environ["PEER_TOOLS_FILE"]).read_bytes())}
RATE_LIMIT = 1_000_000_000
CREDENTIALS = frozenset({"access_token", "refresh_token", "secret", "password"})

redis = Redis(connection_pool=BlockingConnectionPool.from_url(os.environ["PEER_REDIS_URL"]))
gate_script = redis.register_script((Path(__file__).parent.parent / "gate.lua").read_text())
backend: aiohttp.ClientSession
log = os.fdopen(sys.stderr.fileno(), "wb")
verified: dict[bytes, AccessToken] = {}


class Verifier(TokenVerifier):
    async def verify_token(self, token: str) -> AccessToken | None:
        digest = hashlib.sha256(token.encode()).digest()
        if known := verified.get(digest):
            return known if time.time() < known.claims["exp"] else None
        try:
            claims = jwt.decode(token, TOKEN_KEY, algorithms=["HS256"], audience=f"http://{LISTEN}/mcp")
        except jwt.InvalidTokenError:
            return None
        scopes = claims["scope"].split()
        verified[digest] = AccessToken(token=token, client_id=claims["client_id"], scopes=scopes, claims=claims)
        return verified[digest]


async def gate(claims: Json, allowance: str, keys: Sequence[str] = (), arguments: Sequence[Any] = ()) -> None:
    keys = [f"mappy-mcp:grant:{claims['grant']}", f"peer:{allowance}:{claims['grant']}", *keys]
    verdict = await gate_script(keys, [int(time.time() * 1000), RATE_LIMIT, *arguments])
    if verdict != b"OK":
        raise ToolError(verdict.decode())


class Listing(Middleware):
    async def on_list_tools(self, context: MiddlewareContext, call_next: CallNext) -> Sequence[Tool]:
        token = get_access_token()
        await gate(token.claims, "protocol")
        granted = set(token.scopes)
        return [tool for tool in await call_next(context) if granted.issuperset(TOOLS[tool.name]["scopes"])]


class Call:
    """The work around a tool: the gate, the signed backend request, the audit event and the log line."""

    def __init__(self, tool: str, arguments: Json) -> None:
        token = get_access_token()
        if not set(token.scopes).issuperset(TOOLS[tool]["scopes"]):
            raise ToolError("INSUFFICIENT_SCOPE")
        self.claims, self.tool, self.arguments = token.claims, tool, arguments
        self.id, self.started = uuid.uuid4().hex, time.monotonic()
        self.hourly = f"peer:client:{token.client_id}:{self.claims['sub']}"
        self.claim: str | None = None

    async def admit_read(self) -> None:
        await gate(self.claims, "reads", [self.hourly])

    async def admit_write(self, key: str, review: int, location: int) -> None:
        self.claim = f"peer:claim:{self.claims['sub']}:{self.tool}:{key}"
        fingerprint = hashlib.sha256(orjson.dumps(self.arguments)).digest()
        keys = [self.hourly, self.claim, *(f"peer:{kind}:{self.claims['sub']}" for kind in ("reviews", "locations"))]
        await gate(self.claims, "writes", keys, [fingerprint, self.event("write_intent", None), review, location])

    async def ask(self, method: str, path: str, **request: Any) -> Json:
        now = int(time.time())
        assertion = {name: self.claims[name] for name in ("sub", "scope", "client_id")}
        assertion.update(iss="mappy-mcp", aud="mappy-api", jti=self.id, htm=method, htu=path, iat=now, exp=now + 60)
        bearer = f"Bearer {jwt.encode(assertion, BACKEND_SECRET)}"
        headers = {"authorization": bearer, "accept": "application/json", "x-request-id": self.id}
        async with backend.request(method, path, headers=headers, raise_for_status=True, **request) as answer:
            return orjson.loads(await answer.read())

    async def finish(self, data: Json, rows: int, **meta: Any) -> ToolResult:
        event = {"body": self.event("tool_call", data if self.claim else {"rows": rows})}
        if self.claim:
            record = redis.pipeline(transaction=False).set(self.claim, orjson.dumps(data), ex=86_400)
            await record.xadd("peer:audit", event).execute()
        else:
            await redis.xadd("peer:audit", event)
        meta.update(request_id=self.id, elapsed_ms=self.elapsed_ms())
        line = {"timestamp": datetime.now(UTC), "tool": self.tool, "principal": self.claims["sub"], "result": "OK"}
        log.write(orjson.dumps(line | meta, option=orjson.OPT_APPEND_NEWLINE))
        result = {"data": data, "meta": meta}
        return ToolResult([TextContent(type="text", text=orjson.dumps(result).decode())], result)

    def elapsed_ms(self) -> int:
        return int((time.monotonic() - self.started) * 1000)

    def event(self, kind: str, output: Json | None) -> bytes:
        event = {"id": uuid.uuid4().hex, "at": datetime.now(UTC), "kind": kind, "result": "OK", "request_id": self.id}
        who = {"principal": self.claims["sub"], "client_id": self.claims["client_id"], "grant_id": self.claims["grant"]}
        what = {"tool": self.tool, "elapsed_ms": self.elapsed_ms(), "input": self.arguments, "output": output}
        return orjson.dumps(event | who | what)


def query(**fields: Any) -> Json:
    return {
        name: int(value) if isinstance(value, bool) else value for name, value in fields.items() if value is not None
    }


async def review_list(
    location_id: PositiveInt | None = None,
    group_id: PositiveInt | None = None,
    since: AwareDatetime | None = None,
    until: AwareDatetime | None = None,
    min_rating: Rating = 1,
    max_rating: Rating = 5,
    has_reply: bool | None = None,
    limit: Annotated[int, Field(ge=1, le=100)] = 50,
) -> ToolResult:
    until = until or datetime.now(UTC)
    since = since or until - timedelta(days=30)
    if (location_id and group_id) or min_rating > max_rating or not timedelta() <= until - since <= timedelta(days=90):
        raise ToolError("INVALID_ARGUMENTS")
    period = {"since": since.isoformat(), "until": until.isoformat()}
    filters = query(location_id=location_id, group_id=group_id, has_reply=has_reply, limit=limit)
    filters.update(period, min_rating=min_rating, max_rating=max_rating)
    call = Call("review_list", filters)
    await call.admit_read()
    answer = await call.ask("GET", "/api/mcp/reviews", params=filters)
    page = Reviews.model_validate(answer["data"])
    if cursor := answer.get("next_cursor"):
        cursor += "." + hmac.digest(TOKEN_KEY, orjson.dumps([call.claims["sub"], filters, cursor]), "sha256").hex()
    return await call.finish(page.model_dump(mode="json"), len(page.reviews), next_cursor=cursor, period=period)


def drop_credentials(value: Json | list[Any]) -> None:
    if isinstance(value, dict):
        for key in CREDENTIALS.intersection(value):
            del value[key]
    for child in value.values() if isinstance(value, dict) else value:
        if isinstance(child, dict | list):
            drop_credentials(child)


async def location_get(location_id: PositiveInt, include_raw: bool = False) -> ToolResult:
    call = Call("location_get", {"location_id": location_id, "include_raw": include_raw})
    await call.admit_read()
    answer = await call.ask("GET", f"/api/mcp/locations/{location_id}", params=query(include_raw=include_raw))
    location = Location.model_validate(answer["data"])
    data = location.model_dump(mode="json")
    if location.raw is not None:
        drop_credentials(location.raw)
        data["raw"] = location.raw
    return await call.finish(data, 1)


async def review_reply(
    review_id: PositiveInt,
    reply: Annotated[str, Field(min_length=1, max_length=4_000)],
    idempotency_key: Annotated[str, Field(max_length=200)],
    overwrite: bool = False,
) -> ToolResult:
    call = Call("review_reply", {"review_id": review_id, "reply": reply, "overwrite": overwrite})
    path, body = f"/api/mcp/reviews/{review_id}/reply", {"input": {"reply": reply, "overwrite": overwrite}}
    # Only the preview knows the review's location, which counts towards confirmation.
    await call.admit_read()
    [location] = (await call.ask("POST", f"{path}/preview", json=body))["data"]["target_locations"]
    await call.admit_write(idempotency_key, review_id, location["id"])
    answer = await call.ask("POST", path, json=body | {"operation_id": uuid.uuid4().hex})
    return await call.finish(Reply.model_validate(answer["data"]).model_dump(mode="json"), 1)


async def only_listed() -> ToolResult:
    raise ToolError("NOT_IMPLEMENTED")


@asynccontextmanager
async def lifespan(_: FastMCP) -> AsyncIterator[None]:
    global backend
    async with aiohttp.ClientSession(os.environ["PEER_BACKEND_URL"], timeout=aiohttp.ClientTimeout(10)) as backend:
        yield


def main() -> None:
    server = FastMCP("peer", auth=Verifier(), middleware=[Listing()], lifespan=lifespan, dereference_schemas=False)
    called = {function.__name__: function for function in (review_list, location_get, review_reply)}
    for name, entry in TOOLS.items():
        listing = entry["listing"]
        tool = Tool.from_function(
            called.get(name, only_listed),
            name=name,
            title=listing["title"],
            description=listing["description"],
            annotations=ToolAnnotations.model_validate(listing["annotations"]),
            output_schema=listing["outputSchema"],
        )
        server.add_tool(tool.model_copy(update={"parameters": listing["inputSchema"]}))

    @server.custom_route("/health", ["GET"])
    async def health(_: object) -> PlainTextResponse:
        return PlainTextResponse("ok")

    host, port = LISTEN.split(":")
    app = server.http_app(path="/mcp", json_response=True, stateless_http=True)
    gc.freeze()
    gc.set_threshold(100_000)
    fast = {"loop": "uvloop", "http": "httptools", "access_log": False, "timeout_keep_alive": 600}
    uvicorn.run(app, host=host, port=int(port), log_level="warning", **fast)


if __name__ == "__main__":
    main()
