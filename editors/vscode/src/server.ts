import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient, type LanguageClientOptions, type StaticFeature } from "vscode-languageclient/node";
import { SolvingMarks, type Status } from "./solving";

export const LANGUAGE = "hackenbush";
const PROGRAM = "hbush-lsp";

/** What this client can do beyond the standard protocol. */
const extras: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = {
      commands: { commands: ["hackenbush.preview", "hackenbush.explain", "hackenbush.play"] },
      statusNotification: true,
      hoverPictures: true,
      edgeTokens: true,
    };
  },
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

function settings(): object {
  return { [LANGUAGE]: vscode.workspace.getConfiguration().get<object>(LANGUAGE) };
}

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

function onPath(name: string): string[] {
  const folders = (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, name));
}

function findProgram(extensionPath: string): string {
  const chosen = vscode.workspace.getConfiguration(LANGUAGE).get("server.path", "").trim();
  if (chosen === "") {
    const found = [path.join(extensionPath, "server", PROGRAM), ...onPath(PROGRAM)].find(isProgram);
    if (found === undefined) throw new Error(`${PROGRAM} is neither inside the extension nor on the PATH`);
    return found;
  }
  const root = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? os.homedir();
  const written = path.resolve(root, chosen.replace(/^~(?=\/)/, os.homedir()).replace("${workspaceFolder}", root));
  const found = [written, ...(chosen.includes("/") ? [] : onPath(chosen))].find(isProgram);
  if (found === undefined) throw new Error(`hackenbush.server.path is "${chosen}", but no program is there`);
  return found;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Starts, restarts and stops hbush-lsp. */
export class Server implements vscode.Disposable {
  private client: Promise<LanguageClient | undefined> = Promise.resolve(undefined);
  private readonly log = vscode.window.createOutputChannel("Hackenbush", { log: true });
  private readonly marks = new SolvingMarks();
  private readonly files = vscode.workspace.createFileSystemWatcher("**/*.{hb,hblib}");
  private readonly started = new vscode.EventEmitter<void>();
  private readonly hovered = new vscode.EventEmitter<vscode.Location>();

  readonly onDidStart = this.started.event;
  /** Fires when the pointer rests on a place in the source. */
  readonly onDidHover = this.hovered.event;

  constructor(private readonly extensionPath: string) {}

  async restart(): Promise<void> {
    this.client = this.stop().then(() => this.start());
    if (await this.client) this.started.fire();
  }

  async stop(): Promise<void> {
    const client = await this.client;
    this.marks.clear();
    await client?.dispose().catch((error: unknown) => this.log.warn(messageOf(error)));
  }

  async request<Reply>(method: string, params: object, token?: vscode.CancellationToken): Promise<Reply> {
    const client = await this.client;
    if (!client?.isRunning()) throw new Error("the Hackenbush server is not running");
    return token ? client.sendRequest<Reply>(method, params, token) : client.sendRequest<Reply>(method, params);
  }

  async sendSettings(): Promise<void> {
    const client = await this.client;
    if (client?.isRunning()) await client.sendNotification("workspace/didChangeConfiguration", { settings: settings() });
  }

  dispose(): void {
    vscode.Disposable.from(this.log, this.marks, this.files, this.started, this.hovered).dispose();
  }

  private async start(): Promise<LanguageClient | undefined> {
    try {
      const program = { command: findProgram(this.extensionPath), args: ["--stdio"] };
      const client = new LanguageClient(LANGUAGE, "Hackenbush", program, this.options());
      client.registerFeature(extras);
      client.onNotification("hackenbush/status", (status: Status) => this.marks.update(status));
      await client.start();
      return client;
    } catch (error) {
      void this.reportFailure(messageOf(error));
      return undefined;
    }
  }

  private options(): LanguageClientOptions {
    return {
      documentSelector: [{ language: LANGUAGE }],
      outputChannel: this.log,
      initializationOptions: settings,
      synchronize: { fileEvents: this.files },
      middleware: {
        provideHover: (document, position, token, next) => {
          this.hovered.fire(new vscode.Location(document.uri, position));
          return next(document, position, token);
        },
      },
    };
  }

  private async reportFailure(cause: string): Promise<void> {
    this.log.error(cause);
    const choice = await vscode.window.showErrorMessage(
      `The Hackenbush server did not start, so there are no values: ${cause}.`,
      "Set the Server's Path",
      "Try Again",
    );
    if (choice === "Try Again") await this.restart();
    else if (choice) await vscode.commands.executeCommand("workbench.action.openSettings", "hackenbush.server.path");
  }
}
