"""Put into words what a rule wants of the player, or has given it."""

from collections.abc import Iterable, Iterator

from surefoot import Event
from surefoot._playground.game import Game


def hint_for(events: Iterable[Event], game: Game) -> str:
    """For the last of the events that needs one."""
    return next(reversed([hint for event in events for hint in _hints(event, game)]), "")


def _hints(event: Event, game: Game) -> Iterator[str]:
    if event.kind == "refused" and (needs := game.looks.needs_at(event)):
        held = game.player.items
        lacking = [
            item if count == 1 else f"{item} ×{count} (you have {held.get(item, 0)})"
            for item, count in needs.items()
            if held.get(item, 0) < count
        ]
        yield f"{event.name} needs: {', '.join(lacking or needs)}"
    elif event.kind == "powered_up" and (rule := event.rule) and (rule.feel or rule.unlocks):
        gains = [f"{name} = {str(value).lower()}" for name, value in rule.feel.items()]
        period = f", for {rule.lasts:g} s" if rule.lasts else ""
        own = event.object.properties.get("text") if event.object else None
        yield str(own or f"{event.name}: {', '.join([*gains, *rule.unlocks])}{period}")
