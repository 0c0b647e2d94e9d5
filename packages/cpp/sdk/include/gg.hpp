// Every module of gg's SDK. The catalogue is reflected from what this header includes.
#pragma once

#include <gg/board.hpp>
#include <gg/context.hpp>
#include <gg/core.hpp>
#include <gg/delegation.hpp>
#include <gg/docs.hpp>
#include <gg/files.hpp>
#include <gg/memories.hpp>
#include <gg/programs.hpp>
#include <gg/session.hpp>
#include <gg/shell.hpp>
#include <gg/skills.hpp>
#include <gg/tasks.hpp>
#include <gg/views.hpp>
