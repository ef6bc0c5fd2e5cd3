import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { setTimeout as pause } from "node:timers/promises";

/** Milliseconds to wait for anything. Generous, since only a failing test waits this long. */
export const PATIENCE = 120_000;

export function required(name: string): string {
  const value = process.env[name];
  if (value === undefined) throw new Error(`$${name} is not set: use tests/editor/run`);
  return value;
}

/** Repeats `check` until it stops throwing, and otherwise throws its last error. */
export async function eventually<Result>(check: () => Promise<Result> | Result, patience = PATIENCE): Promise<Result> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(150);
    }
  }
}

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.activityBar.location": "hidden",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.layoutControl.enabled": false,
  "window.commandCenter": false,
  "window.autoDetectColorScheme": true,
  "breadcrumbs.enabled": false,
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.lightbulb.enabled": "off",
  "editor.occurrencesHighlight": "off",
  "editor.scrollBeyondLastLine": false,
  "editor.scrollbar.horizontal": "hidden",
  "editor.stickyScroll.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "editor.suggestOnTriggerCharacters": false,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
};

/** A VS Code of its own, on the loopback address, with nothing in it but the extension. */
export class CodeServer {
  readonly home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "hbush-editor-")));
  readonly folder = path.join(this.home, "positions");
  private process: ChildProcess | undefined;

  /** Gives its host and port. */
  async start(): Promise<string> {
    const program = required("CODE_SERVER");
    const data = path.join(this.home, "data");
    fs.mkdirSync(this.folder);
    fs.mkdirSync(path.join(data, "User"), { recursive: true });
    fs.writeFileSync(path.join(data, "User", "settings.json"), JSON.stringify(SETTINGS));
    const env = { HOME: this.home, EXTENSIONS_GALLERY: "{}", PATH: path.dirname(program) + path.delimiter + required("PATH") };
    const folders = [`--config=${this.home}/config.yaml`, `--user-data-dir=${data}`, `--extensions-dir=${this.home}/extensions`];
    execFileSync(program, [...folders, "--install-extension", required("VSIX")], { env, timeout: PATIENCE });

    const off = ["telemetry", "update-check", "proxy", "workspace-trust"].map((feature) => `--disable-${feature}`);
    this.process = spawn(program, [...folders, "--bind-addr=127.0.0.1:0", "--auth=none", ...off], { env, detached: true });
    let output = "";
    for (const stream of [this.process.stdout, this.process.stderr]) stream?.on("data", (data) => (output += String(data)));
    return eventually(() => {
      const address = /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(output)?.[1];
      if (address === undefined) throw new Error(`code-server did not start:\n${output}`);
      return address;
    });
  }

  async stop(): Promise<void> {
    if (this.process?.pid !== undefined && this.process.exitCode === null && this.process.signalCode === null) {
      const ended = once(this.process, "exit");
      process.kill(-this.process.pid, "SIGKILL");
      await ended;
    }
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}
