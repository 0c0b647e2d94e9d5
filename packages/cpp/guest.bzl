"""The folder that the C++ arm compiles and links a program against, besides the wasi-sdk."""

load("//toolchains/wasi_sdk:defs.bzl", "WASI_SDK_ATTR", "WasmLibraryInfo", "clang_flags")
load(":flags.bzl", "COMPILE_FLAGS", "LINK_FLAGS", "MODULE_FLAGS")

def _clang(ctx, suffix, mnemonic, flags, inputs):
    sdk = ctx.file._sdk
    out = ctx.actions.declare_file(ctx.label.name + suffix)
    ctx.actions.run(
        executable = sdk.path + "/bin/clang++",
        arguments = clang_flags(sdk) + COMPILE_FLAGS + MODULE_FLAGS + [
            "-fmodule-map-file=%s/libcxx.modulemap" % sdk.path,
            "-o",
            out.path,
        ] + flags,
        inputs = [sdk] + inputs,
        outputs = [out],
        mnemonic = mnemonic,
    )
    return out

def _flag_file(ctx, name, flags):
    out = ctx.actions.declare_file("%s.%s.flags" % (ctx.label.name, name))
    ctx.actions.write(out, "\n".join(flags) + "\n")
    return out

def _cpp_guest_impl(ctx):
    module_map = ctx.file._sdk.path + "/libcxx.modulemap"
    own = [ctx.file._templates, ctx.file._templates_map] + ctx.files.headers
    module = _clang(
        ctx,
        ".pcm",
        "CppHeaderModule",
        [
            "-fmodule-name=libcxx",
            "-fmodule-map-file=" + ctx.file._templates_map.path,
            # clang lists a module's headers before it reads a second map, so this one must be included by name.
            "-iquote" + ctx.file._templates.dirname,
            "-include",
            ctx.file._templates.basename,
            "-I%s/include" % ctx.files.headers[0].path.rpartition("/include/")[0],
            # The module must load where neither these files nor the tree's timestamps are.
        ] + ["-Xclang=-fmodules-embed-file=" + file.path for file in own] + [
            "-Xclang=-fno-pch-timestamp",
            "-Xclang=-emit-module",
            "-xc++",
            "-c",
            module_map,
        ],
        own,
    )
    prelude = _clang(
        ctx,
        ".prelude.o",
        "CppLibrarySet",
        ["-fmodule-file=libcxx=" + module.path, "-xc++", "-c", ctx.file.prelude.path],
        [module, ctx.file.prelude],
    )

    deps = [dep[WasmLibraryInfo] for dep in ctx.attr.deps]
    libraries = depset(transitive = [dep.objects for dep in deps] + [dep.archives for dep in deps]).to_list()
    files = {
        "compile.flags": _flag_file(ctx, "compile", COMPILE_FLAGS),
        "libcxx.pcm": module,
        "link.flags": _flag_file(ctx, "link", ["-l:" + library.basename for library in libraries] + LINK_FLAGS),
        "module.flags": _flag_file(ctx, "module", MODULE_FLAGS),
    }
    files.update({"lib/" + library.basename: library for library in libraries})
    files.update({"include/" + header.path.rpartition("/include/")[2]: header for header in ctx.files.headers})

    out = ctx.actions.declare_directory(ctx.label.name)
    ctx.actions.run(
        executable = ctx.file._bundle,
        arguments = [out.path] + [arg for name, file in files.items() for arg in [name, file.path]],
        inputs = files.values() + [prelude],
        outputs = [out],
        mnemonic = "CppGuest",
        use_default_shell_env = True,
    )
    return DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out]))

cpp_guest = rule(
    implementation = _cpp_guest_impl,
    attrs = {
        "deps": attr.label_list(providers = [WasmLibraryInfo], doc = "What every program is linked with."),
        "headers": attr.label_list(allow_files = True, doc = "What a program may include, below a folder named include."),
        "prelude": attr.label(allow_single_file = True, doc = "The library set, which must compile."),
        "_bundle": attr.label(default = ":bundle.sh", allow_single_file = True),
        "_sdk": WASI_SDK_ATTR,
        "_templates": attr.label(default = ":common_templates.hpp", allow_single_file = True),
        "_templates_map": attr.label(default = ":common_templates.modulemap", allow_single_file = True),
    },
)
