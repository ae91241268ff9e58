"""Names that their callers have yet to import from the modules that define them."""

from bot.store.backups import back_up, backup_folder
from bot.store.database import OPEN, StoreError
from bot.store.lock import claim
from bot.store.opening import channels_in_use, check, is_writable, prepare
from bot.store.restoring import restore

__all__ = [
    "OPEN",
    "StoreError",
    "back_up",
    "backup_folder",
    "channels_in_use",
    "check",
    "claim",
    "is_writable",
    "prepare",
    "restore",
]
