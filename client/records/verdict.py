"""An audit's report, in words and as JSON."""

from typing import Any

from client.i18n.games import title_if_known
from client.i18n.messages import client_texts, explain
from client.seat import guarantees
from host.audit import Report
from net.identity import fingerprint


def headline(report: Report, lang: str) -> str:
    """The verdict, in one sentence or two."""
    texts, ledger = client_texts(lang), report.ledger
    if report.verdict in ("invalid", "unreadable"):
        return texts.text(f"verdict.{report.verdict}", reason=reason(report, lang))
    abandoned = report.verdict == "unfinished" and ledger is not None and ledger.is_closed
    return texts.text("verdict.abandoned" if abandoned else f"verdict.{report.verdict}")


def reason(report: Report, lang: str) -> str | None:
    texts = client_texts(lang)
    if report.error:
        return explain(report.error, lang)
    if report.verdict != "invalid":
        return None
    keys = [fingerprint(host.key) for host in report.suspects]
    if report.ledger is None or not keys:
        return texts.text("verdict.altered", entry=report.entry)
    if not report.by_host:
        return texts.text("verdict.either_host", entry=report.entry, keys=keys)
    fault = texts.text(f"fault.{report.reason}", entry=report.entry)
    host, hosts = report.suspects[0], report.ledger.hosts
    if host.seat is None:
        which = "by_first_host" if hosts[1:] else "by_host"
        return texts.text(f"verdict.{which}", fault=fault, key=keys[0])
    changes = report.ledger.roster.changes
    name = next(change.name for change in changes if change.entry == host.first_entry - 1)
    return texts.text("verdict.by_later_host", fault=fault, key=keys[0], name=name)


def details(report: Report, lang: str) -> list[str]:
    """What was played, which guarantees held, and whose keys it vouches for."""
    texts, ledger, owner = client_texts(lang), report.ledger, report.record_header
    if not ledger or not owner or report.verdict == "invalid":
        return []
    title = title_if_known(ledger.header.terms.game, lang)
    lines = [texts.text("verdict.game", title=title, names=report.names)]
    if report.outcome:
        lines.append(
            texts.text(
                "verdict.winners" if report.winners else "verdict.lost", names=report.winners
            )
        )
    phrases = [*guarantees.guarantees(ledger)]
    lines += [texts.text(phrase.key, **phrase.fields) for phrase in phrases]
    if report.dice:
        lines.append(texts.text("fair.dice", dice=report.dice))
    if report.take_backs:
        key = "verdict.take_backs" if ledger.is_closed else "verdict.take_backs_so_far"
        lines.append(texts.text(key, moves=report.take_backs))
    if ledger.is_closed:
        whom = texts.text("verdict.spectators") if owner.seat is None else report.names[owner.seat]
        lines.append(
            texts.text("verdict.truth" if report.views_compared else "verdict.events", name=whom)
        )
    else:
        lines.append(texts.text("fair.pending"))
    if any(member.shares for member in ledger.header.members) or ledger.rounds.shares_given:
        lines.append(texts.text("verdict.on_trust"))
    return lines + [texts.text(phrase.key, **phrase.fields) for phrase in guarantees.keys(ledger)]


def as_json(report: Report, lang: str) -> dict[str, Any]:
    found: dict[str, Any] = {
        "record": str(report.path),
        "verdict": report.verdict,
        "entries": report.entries,
        "winners": report.winners,
    }
    if ledger := report.ledger:
        found |= {
            "game": ledger.header.terms.game,
            "table": ledger.table.hex(),
            "host": fingerprint(ledger.host),
            "hosts": [fingerprint(host.key) for host in ledger.hosts],
            "players": [
                {
                    "name": name,
                    "key": fingerprint(holder.key),
                    "shares": ledger.rounds.shares_given[seat],
                }
                for seat, (name, holder) in enumerate(
                    zip(report.names, ledger.holders, strict=True)
                )
            ],
            "witnessed": ledger.rounds.drawn - ledger.rounds.unwitnessed,
            "unwitnessed": ledger.rounds.unwitnessed,
        }
    if report.verdict == "invalid":
        found |= {"entry": report.entry, "fault": report.reason}
        found |= {"blame": "host" if report.by_host else None}
        found |= {"suspects": [fingerprint(host.key) for host in report.suspects]}
    if report.verdict == "disputed" and ledger:
        first = next(guarantees.disputes(ledger, ledger.roster.disputes))
        why = client_texts(lang).text(first.key, **first.fields)
        found |= {"entry": first.fields["entry"], "reason": why}
    if why_not := reason(report, lang):
        found["reason"] = why_not
    return found
