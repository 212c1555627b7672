import { declarations } from "../cpp";
import { html, refill } from "../dom";
import { engine, type PairReply } from "../engine";
import { hair } from "../format";
import { legend } from "../panels/legend";
import { axisButton } from "../panels/axis-list";
import type { Scene } from "../scene";
import { PairPlane, type PairStage } from "../stage/pair-plane";
import { canDrawSpace, PairSpace } from "../stage/pair-space";
import { row, type Answer, type Host, type View } from "../view";
import type { Words } from "../words/en";

const withoutEdges = `const bool hit_without_edges = std::ranges::all_of(explain(a, b).axes, [](const auto& axis) {
    return axis.source == AxisSource::EdgeByEdge || axis.overlap >= -hair;
  });`;

function answerOf(scene: Scene, reply: PairReply, words: Words): Answer {
  const { contact } = reply;
  const setup = [
    ...declarations(scene),
    `constexpr float hair = ${hair}F;  // nearer than this counts as touching`,
    "const auto contact = manifold(a, b, hair);",
  ];
  const rows = [
    row(words, "overlaps", reply.overlaps, "contact.has_value()"),
    row(words, "penetrates", reply.penetrates, "contact && contact->depth > hair"),
    row(words, "boundsOverlap", reply.boundsOverlap, "overlaps(grown(bounds(a), hair), bounds(b))"),
    row(words, "distance", reply.apart.distance, "distance(a, b).distance"),
  ];
  if (contact) {
    rows.push(
      row(words, "depth", contact.depth, "contact.value().depth"),
      row(words, "normal", contact.normal, "contact.value().normal"),
      ...contact.points.map((point, i) =>
        row(words, "point", point, `contact.value().points[${i}].position`),
      ),
    );
  }
  if (contact && [scene.a.kind, scene.b.kind].includes("outline"))
    rows.push(row(words, "push", reply.push, "push_out(a, b).value_or(Vec<2>(0))"));
  let verdict = words.verdicts[reply.penetrates ? "hit" : reply.overlaps ? "touch" : "apart"];
  if (!scene.edges) {
    setup.push(withoutEdges);
    rows.unshift(row(words, "withoutEdges", reply.withoutEdges.hit, "hit_without_edges"));
    if (reply.withoutEdges.hit && !reply.overlaps) verdict = words.verdicts.falseHit;
  }
  return { rows, setup, verdict };
}

function spaceStage(host: Host, key: HTMLElement): PairStage {
  if (canDrawSpace()) return new PairSpace(host, key);
  host.element.append(html("p", { class: "message" }, host.words.noWebgl));
  return { ask: engine.pair, draw: () => undefined };
}

export function pairView(host: Host, first: Scene): View {
  const { words, element } = host;
  const solid = first.a.at.length === 3;
  const clips = host.step.id === "clipping";
  const faces = clips ? (["reference", "sidePlanes", "kept", "cutOff"] as const) : [];
  const key = legend(words, "a", "b", ...faces, "point", "push", "distance", "shadows");
  const stage: PairStage = solid ? spaceStage(host, key) : new PairPlane(host, key);
  const edges = html("input", { type: "checkbox", "data-key": "edges" });
  edges.addEventListener("change", () => host.change({ edges: edges.checked, axis: -1 }));
  if (solid) element.append(html("label", { class: "switch" }, edges, words.edgeAxes));
  const list = html("div", { id: "axes" });
  element.append(html("h2", {}, words.axes), list);

  return {
    show(scene) {
      edges.checked = scene.edges;
      list.hidden = true;
      const reply = stage.ask(scene);
      list.hidden = false;
      const listed = [...reply.axes.entries()].filter(
        ([, trial]) => scene.edges || !trial.fromEdges,
      );
      const deciding = scene.edges ? reply.deciding : reply.withoutEdges.deciding;
      const shown = listed.some(([i, trial]) => i === scene.axis && !trial.skipped)
        ? scene.axis
        : deciding;
      stage.draw(scene, reply, shown, clips ? engine.clipping(scene) : null);
      const pick = (i: number) => () => host.change({ axis: i === scene.axis ? -1 : i });
      refill(
        list,
        ...listed.map(([i, trial]) =>
          axisButton(
            trial,
            i,
            { deciding, shown, depth: reply.axes[deciding].overlap },
            words,
            pick(i),
          ),
        ),
      );
      host.report(answerOf(scene, reply, words));
    },
    close: () => stage.close?.(),
  };
}
