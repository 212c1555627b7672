/** One step in one language: its view, and the panels beside it. */
import { program } from "./cpp";
import { button, html } from "./dom";
import { LibraryError } from "./engine";
import type { Place } from "./link";
import { ShapeForm } from "./panels/shape-form";
import { names, type Scene } from "./scene";
import { highlighted } from "./sources";
import { fieldsOf, type ViewName } from "./steps";
import type { Answer, Host, View } from "./view";
import { broadphaseView } from "./views/broadphase";
import { gjkView } from "./views/gjk";
import { pairView } from "./views/pair";
import { platformerView } from "./views/platformer";
import { raceView } from "./views/race";
import { sweepView } from "./views/sweep";
import type { Words } from "./words/en";

const views: Record<ViewName, (host: Host, first: Scene) => View> = {
  pair: pairView,
  gjk: gjkView,
  sweep: sweepView,
  broadphase: broadphaseView,
  race: raceView,
  platformer: platformerView,
};

export interface Router {
  open(place: Place): void;
  changed(place: Place): void;
  link(): string;
}

export class Page {
  private readonly verdict = html("p", { id: "verdict", role: "status" });
  private readonly rows = html("dl", { id: "answer" });
  private readonly copied = html("div", { id: "copied", role: "status" });
  private readonly copyCpp = button("copy-cpp", "", () => {
    if (this.answer) void this.copy(program(this.answer, this.words));
  });
  private readonly forms;
  private readonly view: View;
  private answer?: Answer;

  constructor(
    parent: HTMLElement,
    private place: Place,
    private readonly words: Words,
    private readonly router: Router,
  ) {
    const { step, scene } = place;
    const [title, ...hints] = words.steps[step.id];
    const element = html("section", { id: "view" });
    this.copyCpp.textContent = words.copyCpp;
    this.forms = names
      .filter((name) => fieldsOf[step.view].includes(name))
      .map((name) => ({
        name,
        form: new ShapeForm(name, scene[name], words, step.view === "race", (shape) =>
          this.change({ [name]: shape }),
        ),
      }));
    const cases = step.cases.map((each, i) =>
      button(`case-${i + 1}`, step.cases.length > 1 ? String(i + 1) : words.restart, () =>
        router.open({ step, scene: each }),
      ),
    );
    const intro = html(
      "section",
      { id: "intro" },
      html("h1", {}, title),
      html("ul", { "aria-label": words.tryThis }, ...hints.map((hint) => html("li", {}, hint))),
    );
    if (step.view !== "platformer")
      intro.append(
        html("div", { class: "buttons" }, cases.length > 1 ? words.cases : "", ...cases),
      );
    const panels = html(
      "section",
      { id: "panels" },
      html("h2", {}, words.answer),
      this.verdict,
      this.rows,
      html(
        "div",
        { class: "buttons" },
        this.copyCpp,
        button("copy-link", words.copyLink, () => void this.copy(router.link())),
      ),
      this.copied,
      html("h2", {}, words.listing),
      highlighted(step.sources),
      ...(this.forms.length > 0 ? [html("h2", {}, words.shapes)] : []),
      html("div", { class: "forms" }, ...this.forms.map(({ form }) => form.element)),
    );
    parent.replaceChildren(intro, element, panels);
    this.view = views[step.view](
      {
        step,
        words,
        element,
        change: (patch) => this.change(patch),
        report: (answer) => this.report(answer),
      },
      scene,
    );
    this.show();
  }

  close(): void {
    this.view.close?.();
  }

  private change(patch: Partial<Scene>): void {
    this.place = { step: this.place.step, scene: { ...this.place.scene, ...patch } };
    this.copied.replaceChildren();
    this.show();
    this.router.changed(this.place);
  }

  private show(): void {
    const { scene } = this.place;
    for (const { name, form } of this.forms) form.show(scene[name]);
    try {
      this.view.show(scene);
    } catch (error) {
      if (!(error instanceof LibraryError)) throw error;
      this.report(undefined, `${this.words.refused} ${this.words.refusal(error)}`);
    }
  }

  private report(answer?: Answer, verdict = answer?.verdict ?? ""): void {
    this.answer = answer;
    this.copyCpp.disabled = !answer;
    this.verdict.className = answer ? "" : "message";
    // A screen reader speaks it each time that it is set.
    if (this.verdict.textContent !== verdict) this.verdict.textContent = verdict;
    this.rows.replaceChildren(
      ...(answer?.rows ?? []).map(({ key, label, value }) =>
        html("div", {}, html("dt", {}, label), html("dd", { "data-row": key }, value)),
      ),
    );
  }

  /** The text is also shown, since only a secure page may use the clipboard. */
  private async copy(text: string): Promise<void> {
    let said = this.words.copied;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      said = this.words.copyByHand;
    }
    this.copied.replaceChildren(
      html("p", {}, said),
      html("textarea", { readonly: "", rows: 6, "aria-label": said }, text),
    );
  }
}
