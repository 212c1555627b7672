# The examples read models as exporters write them, and say why they cannot.
set(program ${WALK})
function(expect name text pattern)
  file(WRITE ${name} "${text}")
  execute_process(COMMAND ${program} ${name} ${ARGN} OUTPUT_VARIABLE out ERROR_VARIABLE out)
  if(NOT out MATCHES "${pattern}")
    message(FATAL_ERROR "expected '${pattern}' for ${ARGN}:\n${text}\nbut got: ${out}")
  endif()
endfunction()

set(walked "\non the floor in 35[0-9][0-9] ")
set(square "^2 triangles. size .18, 0, 18.. area 324${walked}")
set(corners "v -9 0 -9\r\nv -9 0 9\r\nv 9 0 9\r\nv 9 0 -9\r\nvt 0 0\r\nvn 0 1 0\r\n")
foreach(face "1 2 3 4" "4 3 2 1" "1/1/1 2/1/1 3/1/1 4/1/1" "-4//1 -3//1 -2//1 -1//1")
  expect(level.obj "mtllib absent.mtl\r\no floor\r\n${corners}f ${face}\r\nl 1 3\r\n" "${square}")
endforeach()

# A fan from any corner of this U covers more than its 20 * 10 - 8 * 6.
set(u "v 14 0 0\nv 14 0 6\nv 6 0 6\nv 6 0 0\nv 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\n")
foreach(face "1 2 3 4 5 6 7 8" "8 7 6 5 4 3 2 1" "3 4 5 6 7 8 1 2" "6 5 4 3 2 1 8 7")
  expect(level.obj "${u}f ${face}\n" "^6 triangles. size .20, 0, 10.. area 152${walked}")
endforeach()

set(facet "facet normal 0 0 1\nouter loop\nvertex -900 -900 0\n")
set(end "endloop\nendfacet\n")
set(stl "solid a\n${facet}vertex 900 -900 0\nvertex 900 900 0\n${end}${facet}vertex 900 900 0\nvertex -900 900 0\n${end}endsolid a\n")
expect(level.stl "${stl}" "${square}" --up z --scale 0.01)
expect(level.stl "${stl}" "size .1800, 1800, 0.*level.stl: no level floor .* --up z")

# One triangle with sides of 1, in a node that scales it.
expect(level.gltf [[{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
  "nodes": [{"mesh": 0, "scale": [20, 1, 30]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
  "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAA"}]}]]
  "^1 triangles. size .20, 0, 30.. area 300")

expect(level.obj "${corners}f 1 2 9\n" "level.obj: .*index")
expect(level.obj "${corners}f 1 2 3\nf 1 2 3 9\n" "level.obj: .*index")
expect(level.obj "${corners}l 1 2\n" "level.obj: too few")
expect(level.obj "${corners}f 1 2 3\n" "--up takes y or z" --up x)
expect(level.obj "${corners}f 1 2 3\n" "--scale takes a positive number" --scale 1,5)
expect(level.obj "${corners}f 1 2 3\n" "--size is not understood" --size 2)

# Two tetrahedra of volume 36 that share a material, and a flat object.
set(program ${COLLIDER})
set(faces "usemtl rock\nf -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n")
set(first "o a\nv 0 0 0\nv 6 0 0\nv 0 6 0\nv 0 0 6\n${faces}")
set(second "o b\nv 9 0 0\nv 15 0 0\nv 9 6 0\nv 9 0 6\n${faces}")
expect(parts.obj "${first}${second}o c\nf 1 2 3\n" "Aabb: volume 540\n.*Compound of 3: volume 72\n")
expect(parts.obj "${first}" "hull: volume 36\nFor a compound")
expect(parts.obj "${corners}l 1 2\n" "parts.obj: too few")
expect(parts.obj "${corners}f 1 2 9\n" "parts.obj: .*index")
