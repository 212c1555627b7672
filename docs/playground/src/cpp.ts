/** Writes a scene as a C++ program that prints the page's answer. */
import { cornersOf, type Scene, type Shape, type Vec } from "./scene";
import type { Answer } from "./view";
import type { Words } from "./words/en";

const literal = (value: number) => `${value}`.replace(/^-?\d+$/, "$&.0") + "F";
export const braces = (vector: Vec) => `{${vector.map(literal).join(", ")}}`;

function rotation(turn: number[]): string {
  if (turn.length === 1) return `Rotation<2>::from_angle(${literal(turn[0])} * degrees)`;
  return `Rotation<3>::from_euler(Vec<3>${braces(turn)} * degrees)`;
}

/** The same calls as in engine/shapes.cpp. */
export function expression(shape: Shape): string {
  const { kind, at, turn, size } = shape;
  const D = at.length;
  const placed = (local: string) =>
    `transformed(${local},\n      {${braces(at)}, ${rotation(turn)}})`;
  const end = (sign: number) => braces([0, sign * size[1], 0].slice(0, D));
  const upright = (type: string) => placed(`${type}{${end(-1)}, ${end(1)}, ${literal(size[0])}}`);
  const cornered = (make: string) =>
    placed(`${make}({${cornersOf(shape).map(braces).join(", ")}}).value()`);
  switch (kind) {
    case "point":
    case "circle":
    case "sphere":
      return `Sphere<${D}>{${braces(at)}, ${literal(size.at(0) ?? 0)}}`;
    case "aabb":
    case "aabb3":
      return `Aabb<${D}>::from_center(${braces(at)}, ${braces(size)})`;
    case "box":
    case "box3":
      return `Box<${D}>{${braces(at)}, ${braces(size)},\n      ${rotation(turn)}}`;
    case "capsule":
    case "capsule3":
      return upright(`Capsule<${D}>`);
    case "cylinder":
      return upright("Cylinder<>");
    case "cone":
      return upright("Cone<>");
    case "polygon":
      return cornered("Convex<2>::from_outline");
    case "hull":
      return cornered("Convex<2>::hull");
    case "outline":
      return cornered("Compound<2>::from_outline");
  }
}

export function declarations({ a, b }: Scene): string[] {
  return Object.entries({ a, b }).map(
    ([name, shape]) => `const Shape<${shape.at.length}> ${name} = ${expression(shape)};`,
  );
}

export const quoted = (text: string) => JSON.stringify(text);

export function program({ header, setup, rows }: Answer, words: Words): string {
  const prints = rows.map(
    ({ label, code }) => `std::cout << ${quoted(`${label}: `)} << ${code} << '\\n';`,
  );
  return `#include <algorithm>
#include <choque/choque.hpp>
#include <cmath>
#include <iostream>
#include <numbers>
#include <string>

${header ? header + "\n" : ""}using namespace choque;

constexpr float degrees = std::numbers::pi_v<float> / 180;

std::string text(bool yes) { return yes ? ${quoted(words.yes)} : ${quoted(words.no)}; }

std::string text(float number) {
  std::string digits = std::to_string(std::round(number * 1e4) / 1e4 + 0.0);
  digits.resize(digits.size() - 2);
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.back() == '.') digits.pop_back();
  return digits;
}

template <int D>
std::string text(const Vec<D>& v) {
  return "(" + text(v[0]) + ", " + text(v[1]) + (D == 3 ? ", " + text(v[D - 1]) : "") + ")";
}

int main() {
${[...setup, ...prints].map((line) => `  ${line}`).join("\n")}
}
`;
}
