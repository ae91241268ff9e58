"""The loopback server's websocket: enough of Discord's gateway to log in, listen and resume."""

import asyncio
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web
from simcord.backend import serializers

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
INVALID_SESSION = 9
TRY_RESUMING, BAD_TOKEN = 4000, 4004
# All that a bot hears when it asks for the guilds intent alone.
HEARD = ("INTERACTION_", "CHANNEL_", "THREAD_", "GUILD_")
PRIVILEGED = ("GUILD_MEMBER_ADD", "GUILD_MEMBER_REMOVE")


class Gateway:
    """One shard and one session. A new login forgets what the last session had not received."""

    def __init__(self, backend, token):
        self.url = ""
        self.logins = 0
        self.resumes = 0
        self.connected = False
        self._backend = backend
        self.token = token
        self._frames = []
        self._more = asyncio.Event()
        self._sockets = set()
        backend.subscribers.append(self.dispatch)

    def dispatch(self, event, payload):
        if event.startswith(HEARD) and event not in PRIVILEGED:
            self._queue(event, payload)

    async def drop(self):
        """Close the socket so that the client resumes. Events wait for it meanwhile."""
        self.connected = False
        for socket in list(self._sockets):
            await socket.close(code=TRY_RESUMING)

    async def invalidate(self):
        """End the session, so that the client must log in afresh."""
        for socket in list(self._sockets):
            await socket.send_json({"op": INVALID_SESSION, "d": False})

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        self._sockets.add(socket)
        pump = None
        try:
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                op, data = frame.json()["op"], frame.json()["d"]
                if op == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif op in (IDENTIFY, RESUME) and data["token"] != self.token:
                    await socket.close(code=BAD_TOKEN)
                elif op in (IDENTIFY, RESUME):
                    received = self._log_in() if op == IDENTIFY else self._resume(data["seq"])
                    pump = asyncio.create_task(self._pump(socket, self._frames, received))
                    self.connected = True
        except ConnectionError:
            pass  # the bot was killed
        finally:
            self._sockets.discard(socket)
            self.connected &= bool(self._sockets)
            if pump:
                pump.cancel()
        return socket

    def _queue(self, event, payload):
        frame = {"op": DISPATCH, "t": event, "s": len(self._frames) + 1, "d": payload}
        self._frames.append(msgspec.json.encode(frame))
        self._more.set()

    def _log_in(self):
        backend = self._backend
        self.logins += 1
        self._frames = []
        ready = {
            "v": 10,
            "user": serializers.user_payload(backend.bot_user),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in backend.guilds],
            "session_id": f"session-{self.logins}",
            "resume_gateway_url": self.url,
            "shard": [0, 1],
            "application": {"id": str(backend.application_id), "flags": 0},
        }
        self._queue("READY", ready)
        for guild in backend.guilds.values():
            payload = serializers.guild_create_payload(backend, guild)
            # Without the members intent, a bot is told of no member but itself.
            me = str(backend.bot_user.id)
            payload["members"] = [m for m in payload["members"] if m["user"]["id"] == me]
            self._queue("GUILD_CREATE", payload)
        return 0

    def _resume(self, received):
        self.resumes += 1
        self._queue("RESUMED", {})
        return received

    async def _pump(self, socket, frames, sent):
        with suppress(ConnectionError):
            while True:
                while sent < len(frames):
                    await socket.send_str(frames[sent].decode())
                    sent += 1
                self._more.clear()
                await self._more.wait()
