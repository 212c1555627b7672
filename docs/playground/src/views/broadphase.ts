import { slider, svg } from "../dom";
import { engine } from "../engine";
import { legend } from "../panels/legend";
import { header } from "../sources";
import { Plane, polygons } from "../stage/plane";
import { countRow, type Host, type View } from "../view";

export function broadphaseView(host: Host): View {
  const { words, element } = host;
  const plane = new Plane(element, words.boxes);
  const boxes = slider(words.boxes, host.step.counts ?? [], (count) => host.change({ count }));
  element.append(legend(words, "boxesHit", "boxesApart"), boxes.label);
  plane.fit([{ min: [0, 0], max: [100, 100] }], 1.05, 640);

  return {
    show(scene) {
      boxes.show(scene.count);
      const { shapes, pairs } = engine.broadphase(scene);
      const joins = (hit: boolean) =>
        pairs
          .filter((pair) => pair.hit === hit)
          .map(({ from, to }) => `M${from.join()}L${to.join()}`);
      plane.draw(
        polygons(shapes, "piece a thin"),
        svg("path", { d: joins(false).join(""), class: "gap dotted" }),
        svg("path", { d: joins(true).join(""), class: "hit bold" }),
      );
      const all = (scene.count * (scene.count - 1)) / 2;
      host.report({
        header: header("lesson/scatter.hpp"),
        setup: [
          `const std::vector<Box<2>> shapes = scatter(${scene.count}, {100, 100});`,
          "std::vector<Aabb<2>> boxes;",
          "for (const Box<2>& shape : shapes) boxes.push_back(bounds(shape));",
          "const std::vector<Pair> pairs = find_pairs(boxes).value();",
          "const std::size_t all = shapes.size() * (shapes.size() - 1) / 2;",
          "int hits = 0;",
          "for (const auto [a, b] : pairs) hits += overlaps(shapes[a], shapes[b]);",
        ],
        rows: [
          countRow(words, "allPairs", all, "all"),
          countRow(words, "nearPairs", pairs.length, "pairs.size()"),
          countRow(words, "saved", all - pairs.length, "all - pairs.size()"),
          countRow(words, "hits", joins(true).length, "hits"),
        ],
      });
    },
  };
}
