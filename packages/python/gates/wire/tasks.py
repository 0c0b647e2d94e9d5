import gg

gg.tasks.add_task("plan", "Plan it")
gg.tasks.add_task("build", "Build it", description="Two parts", blocked_by=["plan"])
gg.tasks.add_task("ship", "Ship it", blocked_by=("plan", "build"))
gg.tasks.update_task("plan", title="Plan it well")
gg.tasks.update_task("plan", description="In détail", status=gg.tasks.TaskStatus.IN_PROGRESS)
gg.tasks.update_task("plan", description=None, status="done")
gg.tasks.update_task("plan", description="", status="pending")
gg.tasks.set_blocked_by("ship", ["build"])
gg.tasks.set_blocked_by("ship", [])
gg.tasks.complete_task("build")
gg.tasks.remove_task("ship")
