# compiled by mypyc
"""Which surfaces lead to which, and by what link."""

from collections import defaultdict

from surefoot._search.links.link import Link
from surefoot._search.surfaces.surface import NOWHERE


class LinkGraph:
    """For each pair of surfaces it keeps the first link found, which is of the plainest kind."""

    def __init__(self) -> None:
        self._links_from: defaultdict[int, dict[int, Link]] = defaultdict(dict)
        self._links_to: defaultdict[int, dict[int, Link]] = defaultdict(dict)

    def add(self, link: Link) -> None:
        source, target = link.source, link.leads_to
        if target != NOWHERE and target not in self._links_from[source]:
            self._links_from[source][target] = self._links_to[target][source] = link

    def links_from(self, surface: int) -> dict[int, Link]:
        """By the surface that each leads to."""
        return self._links_from[surface]

    def links_to(self, surface: int) -> dict[int, Link]:
        """By the surface that each comes from."""
        return self._links_to[surface]
