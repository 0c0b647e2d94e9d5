require "gg"

GG::Tasks.add_task("plan", "Plan it")
GG::Tasks.add_task("build", "Build it", description: "Two parts", blocked_by: ["plan"])
GG::Tasks.add_task("ship", "Ship it", blocked_by: %w[plan build])
GG::Tasks.update_task("plan", title: "Plan it well")
GG::Tasks.update_task("plan", description: "In détail", status: :in_progress)
GG::Tasks.update_task("plan", description: nil, status: :done)
GG::Tasks.update_task("plan", description: "", status: :pending)
GG::Tasks.set_blocked_by("ship", ["build"])
GG::Tasks.set_blocked_by("ship", [])
GG::Tasks.complete_task("build")
GG::Tasks.remove_task("ship")
