import * as path from "node:path";
import * as vscode from "vscode";
import type { Subject } from "./preview/protocol";
import { LANGUAGE, type Server } from "./server";

const EXAMPLES = `# Left cuts blue edges, Right cuts red ones, and either cuts green. Whoever cannot cut loses.
let half = [BR]
assert half + half + [R] == 0

let tree = [B [B] [RB]]
let flower = [G^3 [B]^5]

let house = graph {
  ground -B- a -R- b -B- ground
  a -G- roof -G- b
  roof : [R]
}
`;

/** A request that the user can watch and cancel. Gives nothing if it is cancelled. */
async function patiently<Reply>(server: Server, title: string, method: string, params: object): Promise<Reply | undefined> {
  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, async (_progress, token) => {
    try {
      return await server.request<Reply>(method, params, token);
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    }
  });
}

export async function explain(server: Server, subject: Subject): Promise<void> {
  const page = await patiently<{ title: string; html: string }>(server, "Explaining", "hackenbush/explain", subject);
  if (!page) return;
  const options = { enableFindWidget: true, localResourceRoots: [] };
  const panel = vscode.window.createWebviewPanel("hackenbush.explanation", page.title, vscode.ViewColumn.Two, options);
  panel.webview.html = page.html;
}

export async function exportPicture(server: Server, subject: Subject, name: string, format: "svg" | "tikz"): Promise<void> {
  const extension = format === "svg" ? "svg" : "tex";
  const source = vscode.Uri.parse(subject.textDocument.uri);
  const folder = source.scheme === "file" ? vscode.Uri.joinPath(source, "..") : vscode.workspace.workspaceFolders?.[0]?.uri;
  const target = await vscode.window.showSaveDialog({
    defaultUri: folder && vscode.Uri.joinPath(folder, `${name || "position"}.${extension}`),
    filters: { [format === "svg" ? "SVG" : "TikZ"]: [extension] },
  });
  if (!target) return;
  const text = await patiently<string>(server, "Drawing", "hackenbush/export", { ...subject, format });
  if (text === undefined) return;
  await vscode.workspace.fs.writeFile(target, Buffer.from(text));
  vscode.window.setStatusBarMessage(`Saved ${path.basename(target.path)}`, 5000);
}

export async function compileLibrary(server: Server, document: vscode.TextDocument): Promise<void> {
  if (document.isUntitled) throw new Error("save the file first, so that the library has somewhere to go");
  const params = { textDocument: { uri: document.uri.toString() } };
  const library = await patiently<{ uri: string; positions: number }>(server, "Compiling", "hackenbush/compile", params);
  if (!library) return;
  const name = path.basename(vscode.Uri.parse(library.uri).path);
  const count = library.positions === 1 ? "1 position" : `${library.positions} positions`;
  void vscode.window.showInformationMessage(`Compiled ${count} into ${name}.`);
}

export async function toggleValues(): Promise<void> {
  const settings = vscode.workspace.getConfiguration(LANGUAGE);
  const isGlobal = settings.inspect("hideValues")?.workspaceValue === undefined;
  await settings.update("hideValues", !settings.get("hideValues"), isGlobal);
}

export async function newExample(): Promise<void> {
  const document = await vscode.workspace.openTextDocument({ language: LANGUAGE, content: EXAMPLES });
  await vscode.window.showTextDocument(document, { selection: new vscode.Range(1, 0, 1, 0) });
}
