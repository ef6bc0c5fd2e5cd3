import type { Action, FromPage, Labels, Player, ToPage, View } from "../src/preview/protocol";
import { Stage } from "./stage";
import { describeState, OUTCOMES } from "./words";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const host = acquireVsCodeApi();
const send = (message: FromPage) => host.postMessage(message);
const SHORTCUTS: Record<string, Action | undefined> = { u: "undo", Backspace: "undo", r: "reset" };

function find<Type extends Element>(selector: string, type: new () => Type): Type {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

function write(selector: string, text: string | null): HTMLElement {
  const element = find(selector, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
  element.hidden = text === null;
  return element;
}

let state = "";
const stage = new Stage(find("#stage", SVGSVGElement), send, (words) => write("#status", words ?? state));
const numberBox = find("#number", HTMLInputElement);
const buttons = [...document.querySelectorAll("button")];

function showHeading({ picture, isSolving, cutCount }: View): void {
  const name = picture?.name || (picture ? "Position" : "Hackenbush");
  write("#name", cutCount > 0 ? "What is left" : name);
  const value = picture?.value ? `= ${picture.value}` : isSolving ? "solving…" : null;
  write("#value", value).classList.toggle("solving", !picture?.value);
  write("#outcome", picture?.outcome ? OUTCOMES[picture.outcome] : null).className = picture?.outcome ?? "";
}

function showControls(view: View, canAct: boolean): void {
  for (const button of buttons) {
    const { side, labels, action } = button.dataset;
    if (action === undefined) button.ariaPressed = String(side === (view.side ?? "") || labels === view.labels);
    const needsCut = (action === "undo" || action === "reset") && view.cutCount === 0 && view.turn === view.side;
    const tells = (action === "explain" || labels === "values") && view.hidesValues;
    button.disabled = !view.picture || needsCut || tells;
    if (action === "engineStarts") button.hidden = view.side === null || view.cutCount > 0 || !canAct;
  }
  numberBox.hidden = !canAct || !view.picture?.elisions.length;
}

function show(view: View): void {
  const canAct = view.turn === view.side && view.notice === null;
  state = describeState(view);
  showHeading(view);
  showControls(view, canAct);
  write("#notice", view.notice);
  document.body.classList.toggle("stale", view.notice !== null);
  stage.show(view.picture, view.turn, view.cutCount, canAct);
}

for (const button of buttons) {
  const { side, labels, action } = button.dataset;
  button.addEventListener("click", () => {
    if (side !== undefined) send({ kind: "side", side: side === "" ? null : (side as Player) });
    else if (labels !== undefined) send({ kind: "labels", labels: labels as Labels });
    else send({ kind: action as Action });
  });
}

numberBox.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  send({ kind: "cut", edge: numberBox.value.trim() });
  numberBox.value = "";
});

window.addEventListener("keydown", (event) => {
  if (event.target === numberBox || event.ctrlKey || event.metaKey || event.altKey) return;
  const kind = SHORTCUTS[event.key];
  if (kind) send({ kind });
  else stage.camera.press(event.key);
});

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.kind === "view") show(data.view);
  else stage.light(data.edges);
});

send({ kind: "ready" });
