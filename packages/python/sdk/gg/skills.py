"""Read the skills that you are offered: instructions for a kind of work, some with code to import."""

from wit_world.imports import skills as _binding

from gg._wire import call, operation


@operation("skills.read_skill")
def read_skill(name: str) -> str:
    """Puts a skill's instructions in your context for good, and loads its code.

    You need not open a view of the result, and a second read adds no second copy. Programs after this one reach the
    code with `import lib` and `lib.KEY.NAME`, where KEY is the skill's name in snake case. If the skill has an on-use
    script, that runs after this program.

    Args:
        name: The skill's name, exactly as it is listed.

    Returns:
        The instructions, followed by the error if the code has a syntax error.

    Raises:
        ApiError: `not_found`, with the names of all the skills, if none has this name.
    """
    return call(_binding.read_skill, name)
