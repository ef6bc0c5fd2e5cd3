"""The lifecycle, framing and text synchronisation."""
import json
import random
import subprocess

from kit.language_client import ReplyError, line_range, position_at
from kit.programs import HBUSH_LSP
from lsp.editing import HOPELESS, WIDE, EditorTest


class Lifecycle(EditorTest):
    def code_of(self, request_id):
        with self.assertRaises(ReplyError) as refusal:
            self.server.result(request_id)
        return refusal.exception.code

    def test_each_stage_refuses_with_its_own_code(self):
        server = self.launch()
        server.open("untitled:early", "1 +")
        self.assertEqual(self.code_of(server.ask("textDocument/hover")), -32002)
        self.assertEqual(server.initialize()["serverInfo"]["name"], "hbush-lsp")
        self.assertEqual(self.code_of(server.ask("initialize", {})), -32600)
        self.assertEqual(self.code_of(server.ask("no/such")), -32601)
        self.assertEqual(self.code_of(server.ask("$/noSuch")), -32601)
        self.assertIsNone(server.request("shutdown"))
        self.assertEqual(self.code_of(server.ask("textDocument/hover")), -32600)
        server.notify("exit")
        self.assertEqual(server.exit_status(), 0)
        self.assertEqual(server.sent("textDocument/publishDiagnostics"), [])

    def test_exit_without_shutdown_is_status_1(self):
        self.start()
        self.server.notify("exit")
        self.assertEqual(self.server.exit_status(), 1)

    def test_the_end_of_input_ends_it_in_the_middle_of_a_search(self):
        self.start(timeout=0)
        self.open(HOPELESS)
        self.idle(searches=False)
        self.assertEqual(self.server.end_input(), 1)

    def test_a_script_that_never_waits_gets_all_its_replies(self):
        server = self.launch()
        server.ask("initialize", {})
        server.open("untitled:1", "[BR]")
        hints = server.ask("textDocument/inlayHint", {"textDocument": {"uri": "untitled:1"}, "range": line_range(0, 1)})
        server.ask("shutdown")
        self.assertEqual(server.end_input(), 0)
        self.assertIn("1/2", server.result(hints)[0]["label"])

    def test_params_may_be_absent_or_null(self):
        server = self.launch()
        server.send({"id": "first", "method": "initialize"})
        self.assertIn("capabilities", server.result("first"))
        for method in ("initialized", "textDocument/didOpen", "textDocument/didChange", "textDocument/didClose",
                       "textDocument/didSave", "$/cancelRequest", "workspace/didChangeConfiguration",
                       "workspace/didChangeWatchedFiles", "workspace/didChangeWorkspaceFolders", "$/setTrace"):
            server.send({"method": method})
            server.notify(method, None)
            server.notify(method, [1])
        self.assertEqual(self.code_of(server.ask("textDocument/hover", None)), -32602)
        self.assertEqual(self.code_of(server.ask("workspace/symbol", {"query": 3})), -32602)
        server.send({"id": 0, "method": "shutdown"})
        self.assertIsNone(server.result(0))

    def test_bad_messages_are_refused_and_it_goes_on(self):
        self.start()
        for body, code in ((b"{not json", -32700), (b"", -32700), (b"[" * 100000, -32700), (b"[1]", -32600),
                           (b"7", -32600), (b'{"id": {}, "method": "shutdown"}', -32600)):
            self.server.send_body(body)
            self.assertEqual(self.code_of(None), code, body[:20])
        self.open("[B]")
        self.assertEqual(self.values(), ["1"])

    def test_a_cancelled_request_gets_exactly_one_reply(self):
        self.start(timeout=0)
        self.open(HOPELESS + "[BR]")
        waiting = self.server.ask("hackenbush/idle")
        racing = []
        for _ in range(50):
            racing.append(self.server.ask("textDocument/foldingRange", {"textDocument": {"uri": self.uri}}))
            self.server.notify("$/cancelRequest", {"id": racing[-1]})
        for request_id in (waiting, waiting, 12345):
            self.server.notify("$/cancelRequest", {"id": request_id})
        self.assertEqual(self.code_of(waiting), -32800)
        self.server.request("shutdown")
        self.server.end_input()
        answered = [message["id"] for message in self.server.received if "method" not in message]
        self.assertEqual([answered.count(request_id) for request_id in (waiting, *racing)], [1] * 51)
        self.assertNotIn(12345, answered)

    def test_arguments(self):
        def run(argument):
            return subprocess.run([HBUSH_LSP, argument], capture_output=True, text=True, input="", timeout=60)
        self.assertRegex(run("--version").stdout, r"^hbush-lsp \d+\.\d+")
        self.assertIn("--stdio", run("--help").stdout)
        wrong = run("--socket")
        self.assertEqual((wrong.returncode, wrong.stdout), (2, ""))


class Framing(EditorTest):
    def test_headers_in_any_case_and_order_and_in_pieces(self):
        server = self.launch()
        body = json.dumps({"jsonrpc": "2.0", "id": "é", "method": "initialize"}, ensure_ascii=False).encode()
        whole = b"Content-Type: application/vscode-jsonrpc; charset=utf-8\r\ncontent-length:%d\r\n\r\n" % len(body) + body
        for byte in whole:
            server.send_bytes(bytes([byte]))
        self.assertIn("capabilities", server.result("é"))

    def test_a_broken_frame_is_logged_and_ends_it(self):
        for header, cause in ((b"Content-Length: 10000000000\r\n\r\n{", "10000000000"),
                              (b"Content-Length: 1" + b"0" * 30 + b"\r\n\r\n", "too large"),
                              (b"Content-Length: -1\r\n\r\n", "not a number"),
                              (b"Hello: there\r\n\r\n", "no Content-Length"), (b"x" * 10000, "header")):
            self.start()
            self.server.send_bytes(header)
            self.assertEqual(self.server.exit_status(), 1)
            self.assertIn(cause, self.server.log())


class Text(EditorTest):
    def test_columns_are_in_the_agreed_unit(self):
        line = WIDE + "[BR]"
        for offered, agreed in ((None, "utf-16"), (["utf-8", "utf-16"], "utf-8"), (["utf-7", "utf-32"], "utf-32")):
            result = self.start({"general": {"positionEncodings": offered}})
            self.assertEqual(result["capabilities"]["positionEncoding"], agreed)
            self.open(line)
            place = position_at(line, len(line) - 1, agreed)
            self.server.change(self.uri, {"range": {"start": place, "end": place}, "text": "R"})
            self.assertEqual(self.values(), ["1/4"])
            self.assertEqual(self.server.hints(self.uri)[0]["position"], position_at(line + "R", len(line) + 1, agreed))

    def test_every_line_ending_ends_a_line(self):
        self.start()
        self.server.open("untitled:Untitled-1", "1\r2\r\n3\n4")
        self.uri = "untitled:Untitled-1"
        self.server.change(self.uri, {"range": line_range(1, 2), "text": "5\r"})
        self.assertEqual(self.values(), ["1", "5", "3", "4"])
        self.assertEqual([hint["position"]["line"] for hint in self.server.hints(self.uri)], [0, 1, 2, 3])

    def test_changes_apply_in_order_and_places_past_the_end_are_clamped(self):
        self.open("1")
        far = {"line": 0, "character": 999}
        self.server.change(self.uri, {"text": "[B]\r\n"}, {"range": {"start": far, "end": far}, "text": " + 1"},
                           {"range": line_range(99, 99), "text": "7"})
        self.assertEqual(self.values(), ["2", "7"])

    def test_random_edits_leave_the_same_text_as_the_editor_has(self):
        rng = random.Random(1)
        self.open("")
        text = ""
        for _ in range(300):
            start = rng.randint(0, len(text))
            end = min(len(text), start + rng.randint(0, 3))
            if any(text[at - 1:at + 1] == "\r\n" for at in (start, end)):
                continue
            new = "".join(rng.choice(["é", "😀", "\r\n", "\r", "\n", "# ", "x"]) for _ in range(rng.randint(0, 4)))
            self.server.change(self.uri, {"range": {"start": position_at(text, start), "end": position_at(text, end)},
                                          "text": new})
            text = text[:start] + new + text[end:]
        self.idle()
        twin = "untitled:twin"
        self.server.open(twin, text)
        self.assertTrue(self.diagnostics())
        self.assertEqual(self.diagnostics(), self.diagnostics(twin))
        self.assertEqual(self.ask("semanticTokens/full"), self.ask("semanticTokens/full", textDocument={"uri": twin}))

    def test_the_clients_spelling_of_a_uri_is_echoed(self):
        uri = f"file://{self.folder}/%c3%a9%20%61+b.hb"
        self.open("let a = 1\n¦a + b", uri=uri)
        self.assertEqual(len(self.errors(uri)), 1)
        self.assertEqual(self.ask("definition")["uri"], uri)

    def test_no_root_and_no_file(self):
        self.launch().initialize({})
        self.open("import std.games\nlet a = [BR]\n¦a", uri="untitled:Untitled-1")
        self.assertEqual(self.values(), ["1/2", "1/2"])
        self.assertEqual([place["uri"] for place in self.ask("references")], ["untitled:Untitled-1"] * 2)

    def test_a_lone_surrogate_or_a_stray_byte_is_one_column(self):
        self.open('let _s = "\ud83d \\\\ud83d 😀"; nothing # \udc00\n[B]')
        self.assertEqual(self.covered(self.errors()[-1]["range"]), "nothing")
        self.assertEqual(self.values(), ["1"])
        self.uri = "untitled:latin"
        self.server.send_body(b'{"method": "textDocument/didOpen", "params": {"textDocument": {"uri": "untitled:latin",'
                              b'"version": 1, "text": "# caf\xe9\\n[BR]"}}}')
        self.assertEqual((self.values(), self.diagnostics()), (["1/2"], []))

    def test_a_long_value_is_cut_between_characters(self):
        self.open('"' + "é😀" * 20000 + '"¦')
        self.assertRegex(self.hints()[0], '^= "(é😀)+é?…$')
        self.assertIn("é😀", self.ask("hover")["contents"]["value"])

    def test_diagnostics_follow_the_versions_and_are_cleared_on_close(self):
        self.open("x0")
        for number in range(30):
            self.replace(f"x{number}", f"x{number + 1}")
        self.assertIn("x30", self.errors()[0]["message"])
        published = self.server.sent("textDocument/publishDiagnostics")
        for params in published:
            self.assertIn(f"`x{params['version'] - 1}`", params["diagnostics"][0]["message"])
        self.assertEqual([params["version"] for params in published], sorted(params["version"] for params in published))
        self.replace("x30", "1/0")
        self.server.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})
        self.assertEqual(self.diagnostics(), [])
