"""Run on one of the lab's machines: lists the tables nearby as they change, or finds one."""

import asyncio
import json
import sys

from net.reach import discovery


def tell(tables):
    listed = [each._asdict() | {"addresses": list(map(str, each.addresses))} for each in tables]
    print(json.dumps({"type": "nearby", "tables": listed}), flush=True)


async def main(number=None, seconds=60):
    if number:
        tell(await discovery.find(int(number), float(seconds)))
        return
    async with discovery.watch(lambda: tell(around.tables)) as around:
        tell(around.tables)
        await asyncio.Future()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
