"""The schema makes TypeScript that takes all that we write, and that catches a client's slips."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import dnup
from dnup import luz
from tests.records.games import NEW_SAMPLES, SAMPLES, played

pytestmark = pytest.mark.full

TOOLS = Path(sys.prefix, "node_modules", ".bin")

# tsc fails if the line after a @ts-expect-error has no error.
CLIENT = """
import type { DnupEvent, GameData, GameRecord, IllegalMove, LuzEvent, LuzView } from "./dnup";

export function dnupCards(event: DnupEvent): string[] {
  if (event.type !== "played") return [];
  // @ts-expect-error
  event.card;
  return event.cards;
}
export const luzCard = (event: LuzEvent): string => (event.type === "played" ? event.card : "");
export const isLate = (refusal: IllegalMove): boolean => refusal.reason === "game_over";
// @ts-expect-error
export const isMisspelt = (refusal: IllegalMove): boolean => refusal.reason === "game_ovre";
// @ts-expect-error
export const isPink = (view: LuzView): boolean => view.rules?.trump === "pink";
// @ts-expect-error
export const isDrawn = (record: GameRecord): boolean => record.ending?.reason === "draw";
export const tags = (record: GameRecord): Record<string, string | undefined> => record.tags ?? {};
export const first = (record: GameRecord) => (record.game === "luz" ? record.start.first : 0);
"""


def values():
    yield from (sample() for sample in NEW_SAMPLES.values())
    for name in ("dnup-position", "luz-rules", "luz-endgame"):
        start = (SAMPLES | NEW_SAMPLES)[name]().start
        yield from (start, start.view(start.to_move), start.public_view())
        events = (event for events in played(start).events() for event in events)
        yield from {type(event): event for event in events}.values()
    with pytest.raises(dnup.IllegalMoveError) as caught:
        NEW_SAMPLES["luz-endgame"]().apply(luz.Bet(1))
    yield caught.value


def test_a_client_in_typescript_is_checked(tmp_path):
    if not (TOOLS / "json2ts").exists():
        pytest.skip("install the npm packages that .ci/run names")

    def run(tool, *arguments):
        done = subprocess.run(
            [TOOLS / tool, *arguments], cwd=tmp_path, capture_output=True, text=True
        )
        assert not done.returncode, done.stdout + done.stderr

    (tmp_path / "schema.json").write_text(json.dumps(dnup.json_schema()))
    data = json.dumps([*map(dnup.to_data, values())], indent=1)
    (tmp_path / "client.ts").write_text(f"{CLIENT}\nexport const sent: GameData[] = {data};\n")
    run("json2ts", "--input", "schema.json", "--output", "dnup.ts", "--no-format")
    assert "export type Record " not in (tmp_path / "dnup.ts").read_text()
    run("tsc", "--strict", "--noEmit", "--lib", "es5", "--skipLibCheck", "client.ts")
