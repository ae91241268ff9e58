"""The only code that talks to Discord.

Never cancel a request, by a timeout either: cancelled during a global 429, discord.py sends nothing
again. To stop waiting for one, give it a task and use `asyncio.wait`.
"""
