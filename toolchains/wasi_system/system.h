// The interface `system` of wit/gg-sandbox.wit, as the canonical ABI lowers it.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define IMPORT(name) [[clang::import_module("gg:sandbox/system"), clang::import_name(name)]]
#define PLACE uint64_t open, const char *base, size_t base_length, const char *path, size_t path_length, int follow

struct status {
  uint32_t error, mode, owner, group;
  uint64_t device, inode, links, size;
  int64_t accessed, modified, changed;
};

struct listing {
  uint32_t error;
  uint8_t *entries;
  size_t length;
};

struct period {
  int64_t start, end;
  uint64_t name;
  int32_t offset;
  bool summer;
};

IMPORT("describe") void gg_describe(PLACE, struct status *result);
IMPORT("change-mode") int gg_change_mode(PLACE, uint32_t mode, int made);
IMPORT("check-access") int gg_check_access(PLACE, uint32_t how);
IMPORT("read-directory") void gg_read_directory(PLACE, uint64_t cookie, uint32_t room, struct listing *result);
IMPORT("period-at") void gg_period_at(int64_t time, struct period *result);

// Frees what the guest's cabi_realloc gave the host for some bytes. Each guest's shell defines it.
void gg_free_bytes(uint8_t *bytes, size_t length);
