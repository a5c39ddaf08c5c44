"""Seconds to read, write and draw a parts sheet, by its number of parts.

python -m tests.benchmarks.parts
"""

import json
import time

import explorer

SIZES = (2_500, 10_000, 40_000)


def sheet_json(parts):
    """Groups of ten, three levels deep or more, and two lines of Japanese for each part."""
    text = "灯台の光を遠くまで届けるための部品。\n毎晩、灯台守が手入れをする。"
    level = [{"title": f"部品{n}", "part_type": "part", "description": text} for n in range(parts)]
    while len(level) > 1:
        level = [
            {"title": f"区画{n}", "part_type": "group", "children": level[n : n + 10]}
            for n in range(0, len(level), 10)
        ]
    return json.dumps(level, ensure_ascii=False)


def seconds(work, *args):
    """The best of three runs, in CPU time."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work(*args)
        times.append(time.process_time() - start)
    return min(times)


def main():
    for parts in SIZES:
        sheet = explorer.parse_parts(source := sheet_json(parts))
        assert sheet.groups[0].rd == parts
        figures = {
            "read JSON": seconds(explorer.parse_parts, source),
            "read form": seconds(explorer.parse_parts, sheet.to_text()),
            "write JSON": seconds(sheet.to_json),
            "write form": seconds(sheet.to_text),
            "draw": seconds(sheet.svg),
        }
        print(f"{parts:>6,} parts:", ", ".join(f"{k} {v:.3f} s" for k, v in figures.items()))


if __name__ == "__main__":
    main()
