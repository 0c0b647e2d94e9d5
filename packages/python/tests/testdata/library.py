from pathlib import Path

from lib import mirror


def refused(words, *positional, **named):
    try:
        mirror.send(*positional, **named)
    except TypeError as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"nothing said {words}")


def sent(*positional, **named):
    return mirror.send(*positional, **named).structured


assert sent(1, path=None) == {"count": 1}
assert sent(1, owner=None, data=None) == {"count": 1, "owner": None, "data": None}
assert sent(2**53, path=Path("a/b"), data=(1, {"k": 0.5})) == {"count": 2**53, "path": "a/b", "data": [1, {"k": 0.5}]}
link = {"to-do": "a", "next": {"to-do": "b", "next": None}}
assert sent(1, link=link, either=[True]) == {"count": 1, "link": link, "either": [True]}

refused("missing 1 required positional argument: 'count'")
refused("unexpected keyword argument 'pth'. Did you mean 'path'?", 1, pth="a")
refused("send(): count must be an int, not bool", True)
refused("count must be an int, not None", None)
refused("owner must be a str or None, not int", 1, owner=2)
refused("link['next']['to-do'] must be one of 'a', 'b', and is 'c'", 1, link={"to-do": "a", "next": {"to-do": "c"}})
refused("link must have the key 'to-do'", 1, link={})
refused("link cannot have the key 'todo'; its keys are 'to-do', 'next'", 1, link={"todo": "a"})
refused("either[1] must be a bool, not int", 1, either=[True, 1])
refused("data['k'][0] must be finite, and is nan", 1, data={"k": [float("nan")]})
refused("data must be a JSON value, not bytes", 1, data=b"")
refused("a key of data must be a str, not int", 1, data={1: 2})
link["next"] = link
refused("holds itself", 1, link=link)
