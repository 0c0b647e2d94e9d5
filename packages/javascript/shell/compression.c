// zlib's streams. The library holds each by its address, until it ends it.
#include <stdlib.h>
#include <zlib.h>

#include "memory.h"
#include "natives.h"

struct stream {
  z_stream z;
  bool deflates;
};

static struct stream *stream_at(JSContext *ctx, JSValueConst address) { return (struct stream *)(uintptr_t)as_int(ctx, address); }

static void *take(void *, unsigned count, unsigned size) { return allocate(count, size); }

// zlibStart(deflates, windowBits, level, memLevel, strategy) returns a stream, or 0 if zlib refuses those.
NATIVE(start) {
  struct stream *stream = allocate(1, sizeof *stream);
  *stream = (struct stream){.z.zalloc = take, .deflates = JS_ToBool(ctx, argv[0])};
  const int bits = as_int(ctx, argv[1]);
  const int status = stream->deflates
                         ? deflateInit2(&stream->z, as_int(ctx, argv[2]), Z_DEFLATED, bits, as_int(ctx, argv[3]), as_int(ctx, argv[4]))
                         : inflateInit2(&stream->z, bits);
  if (status == Z_OK) return JS_NewInt32(ctx, (int32_t)(uintptr_t)stream);
  free(stream);
  return JS_NewInt32(ctx, 0);
}

// zlibRun(stream, flush, input, output) returns [status, input left, room left, message].
NATIVE(run) {
  struct stream *stream = stream_at(ctx, argv[0]);
  z_stream *z = &stream->z;
  size_t length, room;
  z->next_in = JS_GetUint8Array(ctx, &length, argv[2]);
  z->next_out = JS_GetUint8Array(ctx, &room, argv[3]);
  if (!z->next_in || !z->next_out) return JS_EXCEPTION;
  z->avail_in = length;
  z->avail_out = room;
  const int flush = as_int(ctx, argv[1]), status = stream->deflates ? deflate(z, flush) : inflate(z, flush);
  JSValue parts[] = {JS_NewInt32(ctx, status), JS_NewUint32(ctx, z->avail_in), JS_NewUint32(ctx, z->avail_out),
                     z->msg ? JS_NewString(ctx, z->msg) : JS_UNDEFINED};
  z->avail_in = z->avail_out = 0;
  return JS_NewArrayFrom(ctx, sizeof parts / sizeof *parts, parts);
}

// zlibDictionary(stream, bytes)
NATIVE(dictionary) {
  struct stream *stream = stream_at(ctx, argv[0]);
  size_t length;
  const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[1]);
  if (!bytes) return JS_EXCEPTION;
  return JS_NewInt32(ctx, (stream->deflates ? deflateSetDictionary : inflateSetDictionary)(&stream->z, bytes, length));
}

// zlibParams(stream, level, strategy), after a flush.
NATIVE(params) {
  struct stream *stream = stream_at(ctx, argv[0]);
  return JS_NewInt32(ctx, stream->deflates ? deflateParams(&stream->z, as_int(ctx, argv[1]), as_int(ctx, argv[2])) : Z_OK);
}

NATIVE(reset) {
  struct stream *stream = stream_at(ctx, argv[0]);
  return JS_NewInt32(ctx, (stream->deflates ? deflateReset : inflateReset)(&stream->z));
}

NATIVE(end) {
  struct stream *stream = stream_at(ctx, argv[0]);
  (stream->deflates ? deflateEnd : inflateEnd)(&stream->z);
  free(stream);
  return JS_UNDEFINED;
}

// crc32(bytes, sum so far)
NATIVE(checksum) {
  size_t length;
  const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[0]);
  return bytes ? JS_NewUint32(ctx, crc32_z((uint32_t)as_int(ctx, argv[1]), bytes, length)) : JS_EXCEPTION;
}

static const JSCFunctionListEntry natives[] = {
    JS_CFUNC_DEF("crc32", 2, checksum),    JS_CFUNC_DEF("zlibDictionary", 2, dictionary), JS_CFUNC_DEF("zlibEnd", 1, end),
    JS_CFUNC_DEF("zlibParams", 3, params), JS_CFUNC_DEF("zlibReset", 1, reset),           JS_CFUNC_DEF("zlibRun", 4, run),
    JS_CFUNC_DEF("zlibStart", 5, start),
};

void compression_natives(JSContext *ctx, JSValueConst to) { ADD_NATIVES(to, natives); }
