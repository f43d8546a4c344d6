"""Tests how the shell finds and loads modules."""

import json

from shell import ShellTest

KIND = "console.log(typeof module === 'object' ? 'commonjs' : 'module');"


class Formats(ShellTest):
    def test_the_name_the_package_or_the_syntax_decides(self) -> None:
        files = {
            "a.mjs": "module",
            "a.js": "commonjs",
            "typed/a.js": "module",
            "typed/a.cjs": "commonjs",
            "typed/node_modules/a.js": "commonjs",
        }
        self.write({name: KIND for name in files} | {"typed/package.json": '{"type": "module"}'})
        for name, kind in files.items():
            with self.subTest(name):
                self.assert_prints(self.hunch(name), kind + "\n")
        self.assert_prints(self.hunch("-m", "a.js"), "module\n")
        for syntax in ["export {};", "await 0;", "import.meta;", "const require = 1;"]:
            with self.subTest(syntax):
                self.write({"b.js": KIND + syntax})
                self.assert_prints(self.hunch("b.js"), "module\n")

    def test_what_a_module_knows_of_itself(self) -> None:
        self.write(
            {
                "a b/c.js": "print(__filename, require.main === module, this === exports); return",
                "a b/c.mjs": "print(import.meta.url, import.meta.dirname, import.meta.main)",
            }
        )
        self.assert_prints(self.hunch("a b/c"), f"{self.folder}/a b/c.js true true\n")
        expected = f"file://{self.folder}/a%20b/c.mjs {self.folder}/a b true\n"
        self.assert_prints(self.hunch("a b/c.mjs"), expected)

    def test_a_program_whose_path_leaves_a_linked_folder(self) -> None:
        self.write({"real/a.js": "print(__filename)", "real/inner/b.js": ""})
        (self.folder / "link").symlink_to("real/inner")
        self.assert_prints(self.hunch("link/../a.js"), f"{self.folder}/real/a.js\n")

    def test_each_kind_loads_the_other_in_order(self) -> None:
        self.write(
            {
                "main.mjs": """import './first.mjs';
                    import whole, { a } from './lib.cjs';
                    import * as all from './lib.cjs';
                    print(whole.a, a, Object.keys(all), whole.inner.default, whole.inner.b);""",
                "first.mjs": "print('first')",
                "lib.cjs": "print('lib'); exports.a = 1; exports.inner = require('./inner.mjs')",
                "inner.mjs": "export default 2; export * from './star.cjs'",
                "star.cjs": "exports.b = 3",
            }
        )
        self.assert_prints(self.hunch("main.mjs"), "first\nlib\n1 1 a,default,inner 2 3\n")

    def test_a_wrong_name_fails_only_its_importer(self) -> None:
        self.write({"lib.cjs": "exports.a = 1", "wrong.mjs": "import { b } from './lib.cjs'"})
        source = """await import('./wrong.mjs').catch((error) => print(error.name));
            print(Object.keys(await import('./lib.cjs')))"""
        self.assert_prints(self.hunch("-e", source), "SyntaxError\na,default\n")

    def test_what_require_cannot_load(self) -> None:
        self.write(
            {"waits.mjs": "await 0", "a.mjs": "import './b.cjs'", "b.cjs": "require('./a.mjs')"}
        )
        self.assert_fails(self.hunch("-e", "require('./waits.mjs')"), 1, "top-level await")
        self.assert_fails(self.hunch("a.mjs"), 1, "in a cycle")

    def test_the_cache_of_require(self) -> None:
        self.write(
            {
                "a.js": "exports.early = 1; print(require('./b').seen); exports.late = 2",
                "b.js": "exports.seen = Object.keys(require('./a'))",
                "fails.js": "print('runs'); throw 1",
            }
        )
        source = """require('./a'); require('./a.js');
            delete require.cache[require.resolve('./a')]; require('./a');
            for (const _ of 'ab') try { require('./fails') } catch {}"""
        self.assert_prints(self.hunch("-e", source), "early\nearly\nruns\nruns\n")

    def test_json(self) -> None:
        self.write({"a.json": '\ufeff{"n": 1}', "bad.json": "{"})
        source = "import a from './a.json' with { type: 'json' }; print(a.n)"
        self.assert_prints(self.hunch("-e", source), "1\n")
        self.assert_prints(self.hunch("-p", "require('./a')"), "{ n: 1 }\n")
        self.assert_fails(self.hunch("-e", "import './a.json'"), 1, 'with { type: "json" }')
        self.assert_fails(self.hunch("-e", "require('./bad')"), 1, "SyntaxError", "bad.json")

    def test_a_query_makes_another_instance(self) -> None:
        self.write({"a.mjs": "print(import.meta.url.split('/').pop())"})
        source = "import './a.mjs'; import './a.mjs?x'; import './%61.mjs'"
        self.assert_prints(self.hunch("-e", source), "a.mjs\na.mjs?x\n")


class Packages(ShellTest):
    def setUp(self) -> None:
        super().setUp()
        exports = {
            ".": {"browser": "./no.js", "import": "./esm.mjs", "require": ["bad", "./cjs.js"]},
            "./parts/*": "./lib/*.js",
            "./parts/secret/*": None,
            "./escape": "./../old/index.js",
        }
        own = {"name": "app", "exports": "./own.js", "imports": {"#own": "./own.js", "#old": "old"}}
        named = ["@scope/new/cjs.js", "@scope/new/lib/a.js", "@scope/new/lib/secret/a.js"]
        named += ["old/lib/index.js", "old/extra.js", "bare/index.js"]
        self.write(
            {f"node_modules/{name}": f"module.exports = '{name}'" for name in named}
            | {
                "node_modules/@scope/new/package.json": json.dumps({"exports": exports}),
                "node_modules/@scope/new/esm.mjs": "export default 'esm'",
                "node_modules/old/package.json": '{"main": "lib"}',
                "package.json": json.dumps(own),
                "own.js": "module.exports = 'own'",
            }
        )

    def test_what_is_found(self) -> None:
        for specifier, required, imported in [
            ("@scope/new", "@scope/new/cjs.js", "esm"),
            ("@scope/new/parts/a", "@scope/new/lib/a.js", "@scope/new/lib/a.js"),
            ("@scope/new/parts/secret/a", *["ERR_PACKAGE_PATH_NOT_EXPORTED"] * 2),
            ("@scope/new/cjs.js", *["ERR_PACKAGE_PATH_NOT_EXPORTED"] * 2),
            ("@scope/new/escape", *["ERR_INVALID_PACKAGE_TARGET"] * 2),
            ("old", "old/lib/index.js", "old/lib/index.js"),
            ("old/extra", "old/extra.js", "ERR_MODULE_NOT_FOUND"),
            ("bare", "bare/index.js", "bare/index.js"),
            ("app", "own", "own"),
            ("#own", "own", "own"),
            ("#old", "old/lib/index.js", "old/lib/index.js"),
            ("#none", *["ERR_PACKAGE_IMPORT_NOT_DEFINED"] * 2),
            ("none", "MODULE_NOT_FOUND", "ERR_MODULE_NOT_FOUND"),
        ]:
            with self.subTest(specifier):
                source = f"""
                    try {{ print(require('{specifier}')) }} catch (e) {{ print(e.code) }}
                    import('{specifier}').then((m) => m.default, (e) => e.code).then(console.log)"""
                self.write({"deep/er/main.js": source})
                self.assert_prints(self.hunch("deep/er/main.js"), f"{required}\n{imported}\n")

    def test_errors_help(self) -> None:
        for source, *parts in [
            ("require('none')", "Cannot find module 'none'", f"{self.folder}/node_modules/none\n"),
            ("require('./none')", f"{self.folder}/none.json\n"),
            ("import './own'", f"whole name of the file: {self.folder}/own.js"),
            ("import { x } from 'old'", "<command line>:1:10", "export named 'x'"),
            ("import { x } from '@scope/new'", "<command line>:1:10", "export named 'x'"),
            ("import 'node:sqlite'", "'node:sqlite'", "node:fs, "),
            ("require('node:internal/checks')", "does not have"),
            ("import 'hunch:none'", "hunch:protocol"),
        ]:
            with self.subTest(source):
                self.assert_fails(self.hunch("-e", source), 1, *parts)


class Require(ShellTest):
    def test_where_it_looks(self) -> None:
        names = ["node_modules/twice.js", "node_modules/twice/index.js", "global/tool.js"]
        names += ["node_modules/plugin/index.js", "project/node_modules/plugin/index.js"]
        self.write({name: f"print('{name}')" for name in names} | {"added/extra.js": "print(1)"})
        source = """require('twice'); require('tool');
            require(require.resolve('plugin', { paths: ['project'] }));
            module.paths.push(`${process.cwd()}/added`); require('extra')"""
        outcome = self.hunch("-e", source, env={"NODE_PATH": f"{self.folder}/global"})
        self.assert_prints(outcome, f"{names[0]}\n{names[2]}\n{names[4]}\n1\n")

    def test_the_codes_of_failures(self) -> None:
        self.write(
            {
                "waits.mjs": "await 0",
                "folder/index.js": "",
                "node_modules/broken/package.json": "{",
                "node_modules/lost/index.js": "",
                "inner/node_modules/lost/package.json": '{"main": "none.js"}',
                "inner/a.js": "require('lost')",
            }
        )
        for load, code in [
            ("require('./waits.mjs')", "ERR_REQUIRE_ASYNC_MODULE"),
            ("require('broken')", "ERR_INVALID_PACKAGE_CONFIG"),
            ("require('./inner/a')", "MODULE_NOT_FOUND"),
            ("import('./folder')", "ERR_UNSUPPORTED_DIR_IMPORT"),
            ("import('data:text/css,')", "ERR_UNKNOWN_MODULE_FORMAT"),
        ]:
            with self.subTest(load):
                source = f"Promise.try(() => {load}).catch((error) => print(error.code))"
                self.assert_prints(self.hunch("-e", source), code + "\n")

    def test_changed_built_ins_do_not_matter(self) -> None:
        self.write(
            {"node_modules/a/package.json": '{"main": "b"}', "node_modules/a/b.js": "print(1)"}
        )
        source = "JSON.parse = () => ({}); Object.prototype.exports = './none'; require('a')"
        self.assert_prints(self.hunch("-e", source), "1\n")

    def test_the_family_of_a_module(self) -> None:
        main = """const child = require('./child');
            print(module.children[0] === child, child.parent === module, module.id);
            print(module instanceof require('module'), require.resolve.paths('a')[0]);
            try { child.require('./none') } catch (error) { print(error.requireStack.length) }"""
        self.write({"main.js": main, "child.js": "module.exports = module"})
        expected = f"true true .\ntrue {self.folder}/node_modules\n2\n"
        self.assert_prints(self.hunch("main.js"), expected)

    def test_tools_can_replace_its_steps(self) -> None:
        source = """
            import Module, { createRequire } from 'node:module';
            const require = createRequire(import.meta.url);
            require.extensions['.own'] = (module, path) => {
              const compile = module._compile;
              module._compile = (text) => compile.call(module, text.replace('say', 'print'), path);
              require.extensions['.js'](module, path);
            };
            const resolve = Module._resolveFilename;
            Module._resolveFilename = (name, ...rest) => resolve(name.replace('~', '.'), ...rest);
            require('~/a');"""
        self.write({"a.own": "say(1)"})
        self.assert_prints(self.hunch("-e", source), "1\n")

    def test_specifiers_of_import_are_urls(self) -> None:
        self.write({"node_modules/a/b c.mjs": "print(import.meta.url.split('/').pop())"})
        source = """import 'a/b%20c.mjs?x';
            import one from 'data:text/javascript,export default%201';
            print(one, import.meta.resolve('/no/such'))"""
        self.assert_prints(self.hunch("-e", source), "b%20c.mjs?x\n1 file:///no/such\n")
