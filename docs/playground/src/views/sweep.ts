import { braces, declarations } from "../cpp";
import { slider } from "../dom";
import { engine, type SweepReply } from "../engine";
import { hair, nudged } from "../format";
import { legend } from "../panels/legend";
import { Editor, figure } from "../stage/editor";
import { row, type Host, type View } from "../view";

function verdictOf({ hit, startsInside, endsTouching, brushes }: SweepReply, stepped: boolean) {
  if (startsInside) return hit?.t === 0 ? "startsDeeper" : hit ? "startsThenHits" : "startsLeaving";
  if (hit && hit.t < 1 - hair) return stepped ? "bothHit" : "tunnels";
  if (endsTouching) return "endsTouching";
  return brushes ? "grazes" : "clear";
}

export function sweepView(host: Host): View {
  const { words } = host;
  const editor = new Editor(
    host,
    legend(words, "a", "b", "frame", "frameHit", "impact", "point"),
    1.25,
  );
  const { plane } = editor;
  const frames = slider(words.frames, host.step.counts ?? [], (count) => host.change({ count }));
  host.element.append(frames.label);

  return {
    show(scene) {
      const { a, motion, count } = scene;
      frames.show(count);
      const reply = editor.answered(scene, engine.sweep);
      const { drawing, steps, hit } = reply;
      const end = nudged(a.at, motion);
      editor.frame([...drawing.bounds, { min: end, max: end }]);
      const under = steps.flatMap(({ offset, overlaps }, i) => [
        figure(a, overlaps ? "body hit" : "ghost a", offset),
        plane.text(
          nudged(a.at, [offset[0], offset[1] + 14 * plane.pixel]),
          `${i + 1}${overlaps ? "!" : ""}`,
        ),
      ]);
      under.push(plane.arrow(a.at, end, "faint"));
      const over = [
        editor.handle("motion", words.motion, motion, (to) => host.change({ motion: to }), [
          editor.knob(end, "a", "corner"),
        ]),
      ];
      if (hit) over.push(figure(a, "hit bold", hit.offset), plane.dot(hit.point, "hit"));
      editor.draw(scene, drawing, under, over);

      const stepped = steps.some(({ overlaps }) => overlaps);
      host.report({
        verdict: words.verdicts[verdictOf(reply, stepped)],
        setup: [
          ...declarations(scene),
          `const Vec<2> motion${braces(motion)};`,
          "bool stepped = false;",
          `for (int frame = 1; frame <= ${count}; ++frame)`,
          `  stepped |= overlaps(transformed(a, {motion * (float(frame) / ${count})}), b);`,
          "const auto hit = sweep(a, motion, b);",
        ],
        rows: [
          row(words, "stepped", stepped, "stepped"),
          row(words, "swept", hit !== null, "hit.has_value()"),
          ...(hit
            ? [
                row(words, "free", hit.t, "hit.value().t"),
                row(words, "point", hit.point, "hit.value().point"),
              ]
            : []),
        ],
      });
    },
  };
}
