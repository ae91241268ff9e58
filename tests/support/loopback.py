"""A stand-in for Discord on 127.0.0.1, for running the bot as its own process.

    async with Loopback() as discord:
        guild = discord.guild()
        channel, ann = discord.channel(guild), discord.user("Ann", guild)
        ...  # start the bot with discord.environment
        await discord.ready()
        lobby = await discord.slash(ann, channel, "new star-truck", rounds=3).reply()
        await discord.press(ann, lobby, "Start").acknowledged()

Guilds, channels and users are ids, and messages are simcord's models, which change when edited.
Stop the bot before the server. tests/process/rig.py does both.
"""

import asyncio
import io
from collections import deque
from dataclasses import dataclass
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from time import perf_counter
from types import SimpleNamespace
from urllib.parse import unquote

import msgspec
from aiohttp import web
from simcord import interactions
from simcord.backend import Backend, serializers
from simcord.backend.cdn import CDN_BASE
from simcord.backend.errors import BackendError
from simcord.components import walk_components
from simcord.enums import InteractionType, OptionType
from simcord.http import router

from tests.support.loopback_gateway import Gateway
from tests.support.world import joins_long_ago

TOKEN = "loopback.test.token"
API = "/api/v10"
PATIENCE = 60
DEFERRALS = (5, 6)


@dataclass
class Request:
    """A line of the request log. `status` stays None if the reply was dropped."""

    method: str
    path: str
    body: object
    at: float
    status: int | None = None

    def matches(self, route):
        return fnmatchcase(f"{self.method} {self.path}", route)

    @property
    def rate_limited(self):
        """Whether it counts toward Discord's 50 requests a second."""
        return not self.path.startswith(("/interactions/", "/webhooks/"))


@dataclass
class Fault:
    """Set `times` to 0 to end it."""

    route: str
    status: int | None
    times: float
    code: int = 0
    retry_after: float = 0
    errors: dict | None = None
    everywhere: bool = False
    """A 429 is of the global limit."""


class Call:
    """An interaction that has been sent. Make many before awaiting any, and they race."""

    def __init__(self, backend, record, payload):
        self.record = record
        self.latency = None
        """Seconds until the bot acknowledged it. After 3 that is refused, as Discord does."""
        self.reply_latency = None
        self._backend = backend
        self._payload = payload
        self._acknowledged, self._replied = asyncio.Event(), asyncio.Event()
        self._reply = None
        self._sent = perf_counter()
        backend.emit("INTERACTION_CREATE", payload)

    def repeat(self):
        """Deliver the very same interaction again."""
        self._backend.emit("INTERACTION_CREATE", self._payload)
        return self

    async def acknowledged(self, patience=PATIENCE):
        """Return the latency, or raise TimeoutError."""
        async with asyncio.timeout(patience):
            await self._acknowledged.wait()
        return self.latency

    async def reply(self, patience=PATIENCE):
        """Return the first message that is more than a deferral: None for a modal or choices."""
        async with asyncio.timeout(patience):
            await self._replied.wait()
        return self._reply

    def _answered(self, request, result):
        if request.path.endswith("/callback"):
            self.latency = request.at - self._sent
            self._acknowledged.set()
            if request.body["type"] in DEFERRALS:
                return
            result = result.get("resource", {}).get("message")
        if request.method != "GET" and not self._replied.is_set():
            if result:
                self._reply = self._backend.get_message(self.record.channel_id, int(result["id"]))
            self.reply_latency = request.at - self._sent
            self._replied.set()


class Loopback:
    def __init__(self, token=TOKEN, nonce_memory=180):
        self.token = token
        self.nonce_memory = nonce_memory
        self.backend = Backend(clock=SimpleNamespace(now=lambda: datetime.now(UTC)))
        self.backend.transcript = self.backend.http_requests = deque(maxlen=0)
        joins_long_ago(self.backend)
        self.gateway = Gateway(self.backend, token)
        self.requests = []
        self.posted = []
        """The channel and nonce of each message that the bot has created with one."""
        self.application = {}
        """More fields for the application, such as its install settings."""
        self.url = ""
        self._faults = []
        self._holds = {}
        self._nonces = {}
        self._calls = {}
        self._gaps = []

    async def __aenter__(self):
        app = web.Application(client_max_size=10 * 2**20)
        app.router.add_get("/gateway/", self.gateway.serve)
        app.router.add_get("/cdn/{path:.*}", self._download)
        app.router.add_route("*", API + "/{path:.*}", self._serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.url, self.gateway.url = f"http://{address}", f"ws://{address}/gateway/"
        return self

    async def __aexit__(self, *_):
        await self.gateway.drop()
        await self._runner.cleanup()
        if self._gaps:
            raise ExceptionGroup("The loopback server could not answer", self._gaps)

    @property
    def environment(self):
        return {"DISCORD_TOKEN": self.token, "STARHOST_API_BASE": self.url + API}

    async def until(self, condition, patience=PATIENCE):
        """Return the condition's value once it is true, or raise TimeoutError."""
        async with asyncio.timeout(patience):
            while not (value := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return value

    async def ready(self, logins=1):
        """Wait until the bot has logged in this many times, and its commands are known."""
        gateway, commands = self.gateway, self.backend.commands
        await self.until(lambda: gateway.logins >= logins and gateway.connected and commands)

    def guild(self, name="Guild"):
        return self.backend.create_guild(name).id

    def channel(self, guild, name="games"):
        return self.backend.create_channel(guild, name).id

    def user(self, name, *guilds):
        user = self.backend.make_user(name).id
        for guild in guilds:
            self.backend.add_member(guild, user)
        return user

    def owner(self, guild):
        """Return a user who has every permission there."""
        return self.backend.get_guild(guild).owner_id

    def asked(self, route):
        return [request for request in self.requests if request.matches(route)]

    def dm_channel(self, user):
        return self.backend.get_dm_channel(user).id

    def messages(self, channel):
        return [m for m in self.backend.messages[channel].values() if not m.is_ephemeral]

    def dms(self, user):
        return self.messages(self.dm_channel(user))

    def ephemeral(self, user, channel):
        everything = self.backend.messages[channel].values()
        return [m for m in everything if m.is_ephemeral and m.visible_to(user)]

    def attachment(self, message):
        return self.backend.cdn.get(message.attachments[0]["url"])

    def slash(self, user, channel, name, /, **options):
        """Send a command. A user is given by id, and a file as (filename, bytes)."""
        backend, (verb, *path) = self.backend, name.split()
        guild = backend.get_channel(channel).guild_id
        root = backend.find_command(verb, guild)
        assert root, f"The bot has not registered /{verb}"
        leaf, nesting = interactions.walk_to_subcommand(root, path)
        kinds = {option["name"]: option["type"] for option in leaf.get("options", ())}
        given, resolved = [], {}
        for option, value in options.items():
            if kinds[option] == OptionType.USER:
                value = self._resolve_user(guild, value, resolved)
            elif kinds[option] == OptionType.ATTACHMENT:
                value = interactions.store_interaction_attachment(
                    backend, channel, *value, resolved
                )
                upload = resolved["attachments"][value]
                local = upload["url"].replace(CDN_BASE, f"{self.url}/cdn")
                upload.update(url=local, proxy_url=local)
            given.append({"name": option, "type": kinds[option], "value": value})
        nested = interactions.nest_options(root, nesting, given)
        data = {"id": root["id"], "name": verb, "type": 1, "options": nested, "resolved": resolved}
        return self._interact(InteractionType.APPLICATION_COMMAND, user, channel, data)

    def press(self, user, message, button):
        """Press a button: one of `controls(message)`, or else its label or id."""
        if isinstance(button, str):
            named = [c for c in controls(message) if button in (c.get("label"), c["custom_id"])]
            assert named, f"No {button!r} among {[c.get('label') for c in controls(message)]}"
            button = named[0]
        return self._use(user, message, button, {})

    def pick(self, user, message, option):
        """Pick the option with this label or value, from whichever menu has it."""
        for menu in controls(message):
            for choice in menu.get("options", ()):
                if option in (choice["label"], choice["value"]):
                    return self._use(user, message, menu, {"values": [choice["value"]]})
        raise AssertionError(f"No menu offers {option!r}")

    def fail(self, route, status, code=0, times=1, retry_after=0.05, errors=None):
        """Refuse requests that match, such as `POST /channels/*/messages`. times=None: all."""
        times = float("inf") if times is None else times
        fault = Fault(route, status, times, code, retry_after, errors)
        self._faults.append(fault)
        return fault

    def limit_globally(self, route, seconds):
        """Answer the next request that matches with a 429 that shuts every route."""
        fault = self.fail(route, 429, retry_after=seconds)
        fault.everywhere = True
        return fault

    def hold_replies(self, route):
        """Carry out requests that match, but answer none until the event is set."""
        return self._holds.setdefault(route, asyncio.Event())

    def drop_reply(self, route, times=1):
        """Carry out requests that match, then hang up without answering."""
        return self.fail(route, None, times=times)

    def _resolve_user(self, guild_id, user, resolved):
        backend, guild = self.backend, self.backend.get_guild(guild_id)
        member = serializers.member_payload(backend, guild, guild.members[user])
        resolved.setdefault("users", {})[str(user)] = member.pop("user")
        resolved.setdefault("members", {})[str(user)] = member
        return str(user)

    def _use(self, user, message, control, more):
        assert message.visible_to(user), "That message is somebody else's"
        data = {"custom_id": control["custom_id"], "component_type": control["type"], **more}
        kind = InteractionType.MESSAGE_COMPONENT
        return self._interact(kind, user, message.channel_id, data, message)

    def _interact(self, kind, user, channel, data, message=None):
        backend = self.backend
        guild = backend.get_channel(channel).guild_id
        record, payload = interactions.base_payload(
            backend, type=kind, channel_id=channel, guild_id=guild, user_id=user, data=data
        )
        if message:
            record.source_message_id = message.id
            payload["message"] = serializers.message_payload(backend, message)
        call = self._calls[record.token] = Call(backend, record, payload)
        return call

    async def _download(self, http):
        blob = self.backend.cdn.get(f"{CDN_BASE}/{http.match_info['path']}")
        return web.Response(body=blob, status=404 if blob is None else 200)

    async def _serve(self, http):
        try:
            body, files = await _read_body(http)
        except ConnectionError:  # the bot was killed in the middle of a request
            return web.Response(status=400)
        request = Request(http.method, "/" + http.match_info["path"], body, perf_counter())
        self.requests.append(request)
        fault = self._fault_for(request)
        headers = {}
        if fault and fault.status:
            status, result = fault.status, {"code": fault.code, "message": "Injected fault"}
            if fault.errors:
                result["errors"] = fault.errors
            if status == 429:
                result |= {"retry_after": fault.retry_after, "global": fault.everywhere}
                headers["Via"] = "1.1 loopback"  # or discord.py takes it for a ban
        elif request.rate_limited and http.headers.get("Authorization") != f"Bot {self.token}":
            status, result = 401, {"code": 0, "message": "401: Unauthorized"}
        else:
            status, result = self._answer(request, dict(http.query), files)
        for route, released in list(self._holds.items()):
            if request.matches(route):
                await released.wait()
        if fault and not fault.status and http.transport:
            http.transport.abort()
        else:
            request.status = status
        if result is None:
            return web.Response(status=status)
        headers["Content-Type"] = "application/json"  # discord.py wants it with no charset
        return web.Response(status=status, body=msgspec.json.encode(result), headers=headers)

    def _fault_for(self, request):
        for fault in self._faults:
            if fault.times and request.matches(fault.route):
                fault.times -= 1
                return fault
        return None

    def _answer(self, request, params, files):
        if request.path == "/gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return 200, {"url": self.gateway.url, "shards": 1, "session_start_limit": limit}
        body = request.body if isinstance(request.body, dict) else {}
        nonce = body.get("nonce")
        if len(str(nonce)) > 25:
            return 400, {"code": 50035, "message": "Invalid Form Body: the nonce is too long"}
        # Discord knows a nonce by its author, whatever the channel.
        sent_at, first = self._nonces.get(nonce, (None, None))
        if first and body.get("enforce_nonce") and request.at - sent_at < self.nonce_memory:
            return 200, first
        try:
            result = router.dispatch(
                self.backend,
                request.method,
                request.path,
                json=request.body,
                params=params,
                files=files,
            )
        except Exception as error:
            if isinstance(error, BackendError) and error.status != 501:
                return error.status, error.to_json()
            self._gaps.append(error)
            return 501, {"code": 0, "message": str(error)}
        if request.path == "/oauth2/applications/@me":
            result |= self.application
        if nonce is not None:
            result["nonce"] = nonce
            self._nonces[nonce] = request.at, result
            self.posted.append((int(result["channel_id"]), nonce))
        if not request.rate_limited and (call := self._calls.get(request.path.split("/")[3])):
            call._answered(request, result)
        if request.path.endswith("/callback") and "with_response" not in params:
            result = None
        return 204 if result is None else 200, result


def controls(message):
    """Return a message's buttons and menus, as Discord's dicts."""
    return [part for part in walk_components(message.components) if "custom_id" in part]


def suggested(message):
    """Return the primary button, or None."""
    return next((control for control in controls(message) if control.get("style") == 1), None)


async def _read_body(http):
    if not http.content_type.startswith("multipart/"):
        data = await http.read()
        return msgspec.json.decode(data) if data else None, []
    body, files = None, []
    async for part in await http.multipart():
        data = await part.read()
        if part.name == "payload_json":
            body = msgspec.json.decode(data)
        else:
            name = unquote(part.filename)
            files.append(SimpleNamespace(fp=io.BytesIO(data), filename=name, description=None))
    return body, files
