import { setTimeout as pause } from "node:timers/promises";
import * as vscode from "vscode";
import { LANGUAGE, messageOf, type Server } from "../server";
import { Game } from "./game";
import type { EngineCut, Labels, Picture, Place, Player, Subject, View } from "./protocol";

/** Milliseconds to wait for values before drawing without them. */
const PATIENCE = 120;
/** Milliseconds for which the user's cut is seen alone, before the engine's. */
const ENGINE_PAUSE = 700;

/** Keeps a view of one position up to date with its source and with the game played on it. */
export class Session implements vscode.Disposable {
  game = new Game(null);
  labels: Labels = "values";
  picture: Picture | null = null;
  /** Where the picture's statement is. */
  private anchor: Place | undefined;
  private work = new vscode.CancellationTokenSource();

  constructor(
    private readonly server: Server,
    private readonly publish: (view: View) => void,
  ) {}

  get subject(): Subject {
    if (!this.anchor) throw new Error("there is no position in the preview");
    return this.subjectAt(this.anchor);
  }

  start(side: Player | null): void {
    this.game = new Game(side);
  }

  /** Keeps the anchor on its statement while lines come and go above it. */
  track({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (this.anchor?.textDocument.uri !== document.uri.toString()) return;
    const { position } = this.anchor;
    for (const { range, text } of contentChanges) {
      if (range.end.isAfter(new vscode.Position(position.line, position.character))) continue;
      position.line += text.split("\n").length - 1 - (range.end.line - range.start.line);
    }
  }

  /** Shows the position at `place`; or, if there is none there, the one that is shown already. */
  async refresh(place?: Place): Promise<void> {
    this.work.cancel();
    this.work = new vscode.CancellationTokenSource();
    const { token } = this.work;
    try {
      for (const candidate of [place, this.anchor]) {
        if (candidate && (await this.draw(candidate, token))) return;
      }
      this.tell(this.picture ? "The source of this picture has an error, or has gone." : "Put the cursor on a position to see it here.");
    } catch (error) {
      if (!token.isCancellationRequested) this.tell(messageOf(error));
    }
  }

  /** Makes the user's cut, unless the server refuses it. */
  async cut(id: string): Promise<void> {
    const { game, subject } = this;
    if (game.isEnginesTurn) return;
    await this.server.request("hackenbush/checkCut", { ...subject, edge: id });
    if (game !== this.game || game.cuts.length !== subject.cuts?.length) return;
    game.cut(id);
    await this.refresh();
  }

  dispose(): void {
    this.work.cancel();
  }

  private subjectAt(place: Place): Subject {
    const { cuts, turn } = this.game;
    return { ...place, identity: this.picture?.identity, cuts, turn, labels: this.labels };
  }

  private async ask<Reply>(method: string, params: object, token: vscode.CancellationToken): Promise<Reply> {
    const reply = await this.server.request<Reply>(method, params, token);
    if (token.isCancellationRequested) throw new vscode.CancellationError();
    return reply;
  }

  private async draw(place: Place, token: vscode.CancellationToken): Promise<boolean> {
    const subject = this.subjectAt(place);
    const ask = (method: string) => this.ask<Picture | null>(method, subject, token);
    const solved = ask("hackenbush/solvedPicture");
    const quick = await Promise.race([solved, pause(PATIENCE)]);
    const picture = quick === undefined ? await Promise.race([solved, ask("hackenbush/picture")]) : quick;
    if (!picture) return false;
    this.accept(place, picture, quick === undefined);
    if (this.game.isEnginesTurn && this.game.turn && picture.canCut[this.game.turn]) {
      const [reply] = await Promise.all([this.ask<EngineCut>("hackenbush/reply", this.subject, token), pause(ENGINE_PAUSE)]);
      if (token.isCancellationRequested) return true;
      this.game.reply(reply);
      await this.refresh();
    } else if (quick === undefined) {
      this.accept(place, (await solved) ?? picture, false);
    }
    return true;
  }

  private accept({ textDocument }: Place, picture: Picture, isSolving: boolean): void {
    if (picture.identity !== this.picture?.identity) this.game.reset();
    this.anchor = { textDocument, position: { ...picture.range.start } };
    this.picture = picture;
    this.tell(null, isSolving);
  }

  private tell(notice: string | null, isSolving = false): void {
    const { side, turn, cuts, lastEngineCut } = this.game;
    const hidesValues = vscode.workspace.getConfiguration(LANGUAGE).get("hideValues", false);
    const { picture, labels } = this;
    this.publish({ picture, notice, isSolving, hidesValues, labels, side, turn, cutCount: cuts.length, engineCut: lastEngineCut });
  }
}
