#include <gg.hpp>

int main() { gg::delegation::spawn_subagent("AGENT", {.prompt = "PROMPT"}); }
