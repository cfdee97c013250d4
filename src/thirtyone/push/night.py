"""A player's night, in which nothing is sent. Times are in seconds since 1970."""

from datetime import datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

BEGINS, ENDS = time(22), time(8)


def zone_of(name: str, utc_offset: int) -> tzinfo:
    """Fall back on the browser's latest offset, as Windows has no zones and some systems lack their older names."""
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return timezone(timedelta(minutes=utc_offset))


def next_night(moment: float, zone: tzinfo) -> tuple[float, float]:
    """Return the beginning and the end of the night that a moment is in, or else of the next."""
    local, day = datetime.fromtimestamp(moment, zone), timedelta(days=1)
    evening = local.date() - day if local.time() < ENDS else local.date()
    return datetime.combine(evening, BEGINS, zone).timestamp(), datetime.combine(evening + day, ENDS, zone).timestamp()


def by_day(moment: float, zone: tzinfo) -> float:
    """Return a moment or, if it is in the night, the morning after."""
    begins, ends = next_night(moment, zone)
    return moment if moment < begins else ends
