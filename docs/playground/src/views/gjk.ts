import { declarations } from "../cpp";
import { slider } from "../dom";
import { engine } from "../engine";
import { legend } from "../panels/legend";
import { header } from "../sources";
import { Editor } from "../stage/editor";
import { line, Plane, polygons } from "../stage/plane";
import { countRow, row, type Host, type View } from "../view";

export function gjkView(host: Host): View {
  const { words } = host;
  const editor = new Editor(host, legend(words, "a", "b", "distance"), 1.4, 320);
  const plane = new Plane(host.element, "b − a");
  const rounds = slider(words.rounds, [1, 32], (count) => host.change({ count }));
  host.element.append(legend(words, "difference", "simplex", "nearest"), rounds.label);

  return {
    show(scene) {
      const reply = editor.answered(scene, engine.gjk);
      const shown = Math.min(scene.count, reply.rounds.length);
      const { simplex, nearest, bound } = reply.rounds[shown - 1];
      const origin = [0, 0];
      editor.frame(reply.drawing.bounds);
      editor.draw(scene, reply.drawing, [], [line(reply.apart.from, reply.apart.to, "gap bold")]);
      plane.fit(
        [origin, ...reply.difference].map((at) => ({ min: at, max: at })),
        1.25,
        320,
      );
      plane.draw(
        polygons([reply.difference], "body faint"),
        polygons([simplex], "hit"),
        ...simplex.map((corner) => plane.dot(corner, "hit")),
        plane.arrow(origin, nearest, "gap"),
        plane.text(origin, words.origin),
        plane.text(reply.rounds[0].nearest, "b − a"),
      );
      rounds.limit(reply.rounds.length);
      rounds.show(shown);
      host.report({
        verdict: [scene.a.kind, scene.b.kind].includes("outline")
          ? words.verdicts.seesHull
          : undefined,
        header: header("lesson/gjk.hpp"),
        setup: [...declarations(scene), "const std::vector<Round> rounds = gjk(a, b);"],
        rows: [
          countRow(words, "rounds", reply.rounds.length, "rounds.size()"),
          row(words, "bound", bound, `glm::length(rounds.at(${shown - 1}).nearest)`),
          row(words, "distance", reply.apart.distance, "distance(a, b).distance"),
        ],
      });
    },
  };
}
