import * as vscode from "vscode";
import { explain, exportPicture } from "../commands";
import { LANGUAGE, messageOf, type Server } from "../server";
import { toRange } from "../solving";
import { previewPage } from "./page";
import type { FromPage, Place, Player, Range, ToPage } from "./protocol";
import { Session } from "./session";

/** The side panel: it joins the editors, the page and the session. */
export class PreviewPanel {
  private readonly panel: vscode.WebviewPanel;
  private readonly session: Session;
  private readonly light = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("editor.findMatchHighlightBackground"),
    outline: "1px solid",
    outlineColor: new vscode.ThemeColor("focusBorder"),
  });
  /** The cursor, for as long as the preview follows it. */
  private cursor: Place | undefined;
  private lastView: ToPage | undefined;

  constructor(
    extensionUri: vscode.Uri,
    private readonly server: Server,
    onClose: () => void,
  ) {
    const files = vscode.Uri.joinPath(extensionUri, "dist");
    this.panel = vscode.window.createWebviewPanel(
      "hackenbush.preview",
      "Hackenbush Preview",
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, localResourceRoots: [files] },
    );
    this.panel.iconPath = vscode.Uri.joinPath(extensionUri, "media", "icon.svg");
    this.panel.webview.html = previewPage(this.panel.webview, files);
    this.session = new Session(server, (view) => {
      this.lastView = { kind: "view", view };
      this.post(this.lastView);
      this.lightCursor();
    });
    const owned = vscode.Disposable.from(this.session, this.light, ...this.listen());
    this.panel.onDidDispose(() => {
      owned.dispose();
      onClose();
    });
  }

  async show(place: Place, side: Player | null): Promise<void> {
    this.panel.reveal(undefined, side === null);
    this.cursor = undefined;
    this.session.start(side);
    await this.session.refresh(place);
  }

  private listen(): vscode.Disposable[] {
    const redraw = () => this.session.refresh(this.cursor);
    return [
      this.panel.webview.onDidReceiveMessage((message: FromPage) =>
        this.obey(message).catch((error: unknown) => vscode.window.showErrorMessage(`Hackenbush: ${messageOf(error)}`)),
      ),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
      vscode.window.onDidChangeActiveTextEditor((editor) => editor && this.follow(editor)),
      vscode.workspace.onDidChangeTextDocument(async (change) => {
        if (change.document.languageId !== LANGUAGE || change.contentChanges.length === 0) return;
        this.session.track(change);
        await this.session.refresh();
      }),
      vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(LANGUAGE) && redraw()),
      this.server.onDidStart(redraw),
      this.server.onDidHover(({ uri, range }) => this.lightEdgesAt(uri.toString(), range.start)),
    ];
  }

  private async follow({ document, selection }: vscode.TextEditor): Promise<void> {
    if (document.languageId !== LANGUAGE) return;
    const { line, character } = selection.active;
    this.cursor = { textDocument: { uri: document.uri.toString() }, position: { line, character } };
    await this.session.refresh(this.cursor);
  }

  private async obey(message: FromPage): Promise<void> {
    const { session, server } = this;
    switch (message.kind) {
      case "ready":
        if (this.lastView) this.post(this.lastView);
        return;
      case "point":
        this.lightSource(message.edge);
        return;
      case "cut":
        return session.cut(message.edge);
      case "place":
        return this.place(message);
      case "explain":
        return explain(server, session.subject);
      case "copy":
        await vscode.env.clipboard.writeText(await server.request<string>("hackenbush/source", session.subject));
        vscode.window.setStatusBarMessage("Copied the position as source", 3000);
        return;
      case "svg":
      case "tikz":
        return exportPicture(server, session.subject, session.picture?.name ?? "", message.kind);
      case "side":
        session.start(message.side);
        break;
      case "labels":
        session.labels = message.labels;
        break;
      case "undo":
        session.game.undo();
        break;
      case "reset":
        session.game.reset();
        break;
      case "engineStarts":
        session.game.letEngineStart();
        break;
    }
    await session.refresh();
  }

  private async place(drop: { joint: number; x: number; y: number }): Promise<void> {
    const { subject } = this.session;
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(subject.textDocument.uri));
    const { version } = document;
    try {
      const change = await this.server.request<{ range: Range; newText: string }>("hackenbush/place", { ...subject, ...drop });
      const edit = new vscode.WorkspaceEdit();
      edit.replace(document.uri, toRange(change.range), change.newText);
      if (document.version === version) await vscode.workspace.applyEdit(edit);
    } finally {
      await this.session.refresh();
    }
  }

  private lightSource(id: string | null): void {
    const location = this.session.picture?.edges.find((edge) => edge.id === id)?.location;
    for (const editor of vscode.window.visibleTextEditors) {
      editor.setDecorations(this.light, location?.uri === editor.document.uri.toString() ? [toRange(location.range)] : []);
    }
  }

  private lightCursor(): void {
    if (!this.cursor) return;
    const { textDocument, position } = this.cursor;
    this.lightEdgesAt(textDocument.uri, new vscode.Position(position.line, position.character));
  }

  /** Between two letters, the one that follows counts. */
  private lightEdgesAt(uri: string, position: vscode.Position): void {
    const touching = (this.session.picture?.edges ?? []).flatMap(({ id, location }) => {
      const range = location?.uri === uri ? toRange(location.range) : undefined;
      return range?.contains(position) ? [{ id, follows: range.end.isAfter(position) }] : [];
    });
    const following = touching.filter(({ follows }) => follows);
    this.post({ kind: "light", edges: (following.length > 0 ? following : touching).map(({ id }) => id) });
  }

  private post(message: ToPage): void {
    void this.panel.webview.postMessage(message);
  }
}
