"""Takes a seat through `--json`, and plays any game at random. It imports nothing of Paravent.

python examples/json_bot.py play arena
python examples/json_bot.py join 42-comet-lantern-otter --name Dicey
"""

import json
import random
import sys
from subprocess import PIPE, Popen


def answer(question):
    match question["kind"]:
        case "choice":
            return random.choice(question["options"])
        case "pick":
            most = min(question["most"], len(question["options"]))
            return random.sample(question["options"], random.randint(question["least"], most))
        case "number":
            return random.randint(question["low"], question["high"])
        case "text":
            return ""
        case "menu":
            name, then = random.choice(list(question["branches"].items()))
            return [name, then and answer(then)]
        case "several":
            return []
        case "form":
            return {name: answer(field) for name, field in question["fields"].items()}


def play(arguments):
    with Popen(["paravent", *arguments, "--json"], stdin=PIPE, stdout=PIPE, text=True) as table:
        for message in map(json.loads, table.stdout):
            if message["type"] == "prompt" and not message["optional"]:
                reply = {"type": "answer", "id": message["id"], "seat": message["seat"]}
                reply["answer"] = answer(message["question"])
                print(json.dumps(reply), file=table.stdin, flush=True)
            elif message["type"] == "invite":
                print("Invite:", message["invite"], flush=True)
            elif message["type"] == "end":
                print("Winners:", ", ".join(message["winners"]) or "nobody")
    return table.returncode


if __name__ == "__main__":
    sys.exit(play(sys.argv[1:]))
