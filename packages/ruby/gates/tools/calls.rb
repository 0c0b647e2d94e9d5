require "gg"
require "lib/awkward"

tools = Lib::Awkward
GG::Views.open_text("sum", tools.get_sum_2(a: 1.5, b: 2).sum_total.to_s)
GG::Views.open_text("note", tools.get_sum_2(a: 0, b: 5_000_000_000, round: false).note)
tools.get_sum
tools.get_sum_3
text = tools.files_read(file_path: "a", file_path_2: "b", max_lines: nil).text
GG::Views.open_text("text", text)
tools.tool_3d_print(arg_2sided: true)
tools.class_(type: "t", for: "f", self: "s", proto: "p")
tools.u5929_u6c17(grosse: 1, u90fd_u5e02: text, a_b_c: "d")
picked = tools.pick(id: 7, owner: nil, mode: :"read-only", tags: [], counts: { "a-b" => 1 })
GG::Views.open_text("mode", (picked in { mode: :"read-write", owner: nil }) ? "yes" : "no")
tree = tools.tree(root: { label: "a", children: [{ label: "b" }], next: { label: "c" } })
GG::Views.open_text("leaf", tree.root.children[0].next.label)
tools.move(from: { x: 1, y_pos: 2 }, to: { x: 3 }, extra: [1, "two"])
tools.broken(any: 1)
begin
  tools.fail
rescue GG::ApiError => e
  GG::Views.open_text("caught", e.message)
end
