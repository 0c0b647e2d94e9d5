// The local time zone, which wasi-libc takes to be UTC.
#include "system.h"

enum { DAY = 24 * 60 * 60, NAMES = 32 };

static struct period period_at(int64_t time) {
  static struct period last;
  if (time < last.start || time >= last.end) gg_period_at(time, &last);
  return last;
}

// A struct tm points to its zone's name for good. No zone has had half as many names as there is room for.
static const char *kept(uint64_t name) {
  static uint64_t names[NAMES];
  size_t i = 0;
  while (i < NAMES - 1 && names[i] && names[i] != name) i++;
  names[i] = name;
  return (const char *)&names[i];
}

// A time on the clock that comes twice, or never, is read by the offset that held before the change.
static struct period period_on_the_clock(int64_t clock) {
  const struct period before = period_at(clock - DAY), found = period_at(clock - before.offset);
  return period_at(clock - found.offset).offset == found.offset ? found : before;
}

// The offset on the other side of the nearest change to or from summer time.
static int32_t opposite_offset(struct period period) {
  if (period.end != INT64_MAX && period_at(period.end).summer != period.summer) return period_at(period.end).offset;
  if (period.start != INT64_MIN && period_at(period.start - 1).summer != period.summer) return period_at(period.start - 1).offset;
  return period.offset;
}

void __wrap___secs_to_zone(long long time, int local, int *summer, int *offset, long *opposite, const char **name) {
  const struct period period = local ? period_on_the_clock(time) : period_at(time);
  *summer = period.summer;
  *offset = period.offset;
  *name = kept(period.name);
  if (opposite) *opposite = opposite_offset(period);
}
