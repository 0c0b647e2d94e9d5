// hash-wasm's digests. Each has one state and one buffer, so a hash's state is kept in a Uint8Array and copied in and out.
#include <string.h>

#include "natives.h"

enum { BUFFER = 16 * 1024, LONGEST_DIGEST = 64, SHA3_PADDING = 6 };

#define DECLARE(name)                                                                                                                      \
  extern uint8_t name##_main_buffer[];                                                                                                     \
  extern const uint32_t name##_STATE_SIZE;                                                                                                 \
  uint8_t *name##_Hash_GetState(void);                                                                                                     \
  void name##_Hash_Update(uint32_t size)

DECLARE(md5);
DECLARE(sha1);
DECLARE(sha256);
DECLARE(sha512);
DECLARE(sha3);
void md5_Hash_Init(void), sha1_Hash_Init(void);
void sha256_Hash_Init(uint32_t bits), sha512_Hash_Init(uint32_t bits), sha3_Hash_Init(uint32_t bits);
void md5_Hash_Final(void), sha1_Hash_Final(void), sha256_Hash_Final(void), sha512_Hash_Final(void);
void sha3_Hash_Final(uint8_t padding);

static void md5_start(uint32_t) { md5_Hash_Init(); }
static void sha1_start(uint32_t) { sha1_Hash_Init(); }
static void sha3_finish(void) { sha3_Hash_Final(SHA3_PADDING); }

#define FAMILY(name, start, finish) {name##_main_buffer, &name##_STATE_SIZE, name##_Hash_GetState, start, name##_Hash_Update, finish}

// support/digests.js numbers them in this order.
static const struct family {
  uint8_t *buffer;
  const uint32_t *state_size;
  uint8_t *(*state)(void);
  void (*start)(uint32_t bits);
  void (*update)(uint32_t size);
  void (*finish)(void);
} families[] = {
    FAMILY(md5, md5_start, md5_Hash_Final),
    FAMILY(sha1, sha1_start, sha1_Hash_Final),
    FAMILY(sha256, sha256_Hash_Init, sha256_Hash_Final),
    FAMILY(sha512, sha512_Hash_Init, sha512_Hash_Final),
    FAMILY(sha3, sha3_Hash_Init, sha3_finish),
};

// hashStart(family, bits) returns a state.
NATIVE(start) {
  const struct family *family = &families[as_int(ctx, argv[0])];
  family->start(as_int(ctx, argv[1]));
  return JS_NewUint8ArrayCopy(ctx, family->state(), *family->state_size);
}

// hashUpdate(family, state, bytes)
NATIVE(update) {
  const struct family *family = &families[as_int(ctx, argv[0])];
  size_t size, length;
  uint8_t *state = JS_GetUint8Array(ctx, &size, argv[1]);
  const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[2]);
  if (!state || !bytes) return JS_EXCEPTION;
  memcpy(family->state(), state, size);
  for (size_t at = 0; at < length; at += BUFFER) {
    const size_t part = length - at < BUFFER ? length - at : BUFFER;
    memcpy(family->buffer, bytes + at, part);
    family->update(part);
  }
  memcpy(state, family->state(), size);
  return JS_UNDEFINED;
}

// hashFinish(family, state) returns bytes that start with the digest.
NATIVE(finish) {
  const struct family *family = &families[as_int(ctx, argv[0])];
  size_t size;
  const uint8_t *state = JS_GetUint8Array(ctx, &size, argv[1]);
  if (!state) return JS_EXCEPTION;
  memcpy(family->state(), state, size);
  family->finish();
  return JS_NewUint8ArrayCopy(ctx, family->buffer, LONGEST_DIGEST);
}

static const JSCFunctionListEntry natives[] = {
    JS_CFUNC_DEF("hashFinish", 2, finish),
    JS_CFUNC_DEF("hashStart", 2, start),
    JS_CFUNC_DEF("hashUpdate", 3, update),
};

void hash_natives(JSContext *ctx, JSValueConst to) { ADD_NATIVES(to, natives); }
