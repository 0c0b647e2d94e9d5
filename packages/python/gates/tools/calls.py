from lib import awkward

import gg

gg.views.open_text("sum", str(awkward.get_sum_2(1.5, 2)["sum-total"]))
gg.views.open_text("note", awkward.get_sum_2(a=0, b=5000000000, round=False)["note"])
awkward.get_sum()
awkward.get_sum_3()
text = awkward.files_read("a", "b", max_lines=None).text
gg.views.open_text("text", text)
awkward.tool_3d_print(arg_2sided=True)
awkward.class_(type="t", for_="f", self="s", proto="p")
awkward.u5929_u6c17(grosse=1, u90fd_u5e02=text, a_b_c="d")
picked = awkward.pick(id=7, owner=None, mode="read-only", tags=[], counts={"a-b": 1})
gg.views.open_text("mode", "yes" if picked["mode"] == "read-write" and picked["owner"] is None else "no")
tree = awkward.tree({"label": "a", "children": [{"label": "b"}], "next": {"label": "c"}})
gg.views.open_text("leaf", tree["root"]["children"][0]["next"]["label"])
awkward.move(from_={"x": 1, "y-pos": 2}, to={"x": 3}, extra=[1, "two"])
awkward.broken({"any": 1})
try:
    awkward.fail()
except gg.ApiError as error:
    gg.views.open_text("caught", error.message)
