func.func @twice(%i: i32, %j: i32, %f: f32) -> (i32, i32) {
  %0 = "mill.add"(%i, %i) : (i32, i32) -> i32
  %1 = "mill.r1"(%0) : (i32) -> i32
  %2 = "mill.add"(%i, %j) : (i32, i32) -> i32
  %3 = "mill.r1"(%2) : (i32) -> i32
  return %1, %3 : i32, i32
}

func.func @ignored(%i: i32, %j: i32, %f: f32) -> (f32, i32) {
  %0 = "mill.pair"(%i, %f) : (i32, f32) -> i32
  %1 = "mill.r2"(%0) : (i32) -> f32
  %2 = "mill.pair"(%f, %i) : (f32, i32) -> i32
  %3 = "mill.r2"(%2) : (i32) -> i32
  return %1, %3 : f32, i32
}

func.func @even(%i: i32, %j: i32, %f: f32) -> (i32, i32, i32) {
  %0 = "mill.scale"(%i) <{by = 4 : i32}> : (i32) -> i32
  %1 = "mill.r3"(%0) : (i32) -> i32
  %2 = "mill.scale"(%i) <{by = 3 : i32}> : (i32) -> i32
  %3 = "mill.r3"(%2) : (i32) -> i32
  %4 = "mill.scale"(%i) <{by = 65536 : i32}> : (i32) -> i32
  %5 = "mill.r3"(%4) : (i32) -> i32
  return %1, %3, %5 : i32, i32, i32
}

func.func @either(%i: i32, %j: i32, %f: f32) -> (i32, i32) {
  %0 = "mill.neg"(%i) : (i32) -> i32
  %1 = "mill.pair"(%j, %0) : (i32, i32) -> i32
  %2 = "mill.r4"(%1) : (i32) -> i32
  %3 = "mill.neg"(%j) : (i32) -> i32
  %4 = "mill.pair"(%3, %3) : (i32, i32) -> i32
  %5 = "mill.r4"(%4) : (i32) -> i32
  return %2, %5 : i32, i32
}

func.func @enum_case(%i: i32, %j: i32, %f: f32) -> (i32, i32) {
  %0 = "mill.grind"(%i) <{grade = 0 : i32}> : (i32) -> i32
  %1 = "mill.r5"(%0) : (i32) -> i32
  %2 = "mill.grind"(%j) <{grade = 1 : i32}> : (i32) -> i32
  %3 = "mill.r5"(%2) : (i32) -> i32
  return %1, %3 : i32, i32
}

func.func @defaults(%i: i32, %j: i32, %f: f32) -> (i32, i32) {
  %0 = "mill.tag"(%i) : (i32) -> i32
  %1 = "mill.r6"(%0) : (i32) -> i32
  %2 = "mill.tag"(%j) <{label = "x", rank = 2 : i32}> : (i32) -> i32
  %3 = "mill.r6"(%2) : (i32) -> i32
  return %1, %3 : i32, i32
}

func.func @named(%i: i32, %j: i32, %f: f32) -> (i32, i32) {
  %0 = "mill.tag"(%i) <{label = "a"}> : (i32) -> i32
  %1 = "mill.r7"(%0) : (i32) -> i32
  %2 = "mill.tag"(%j) : (i32) -> i32
  %3 = "mill.r7"(%2) : (i32) -> i32
  return %1, %3 : i32, i32
}

func.func @each(%i: i32, %j: i32, %f: f32) -> (i32, i32) {
  %0 = "mill.neg"(%j) : (i32) -> i32
  %1 = "mill.join"(%i, %0) : (i32, i32) -> i32
  %2 = "mill.r8"(%1) : (i32) -> i32
  %3 = "mill.join"(%i, %0, %0) : (i32, i32, i32) -> i32
  %4 = "mill.r8"(%3) : (i32) -> i32
  return %2, %4 : i32, i32
}

func.func @gather(%i: i32, %j: i32, %f: f32) -> (i32) {
  %0 = "mill.pack"(%i, %j, %f) <{operandSegmentSizes = array<i32: 2, 1>}> : (i32, i32, f32) -> i32
  %1 = "mill.r9"(%0) : (i32) -> i32
  return %1 : i32
}

func.func @auxiliary(%i: i32, %j: i32, %f: f32) -> (i32) {
  %0 = "mill.r10"(%f) : (f32) -> i32
  return %0 : i32
}

func.func @supplement(%i: i32, %j: i32, %f: f32) -> (i32) {
  %0 = "mill.r11"(%i) : (i32) -> i32
  return %0 : i32
}

func.func @benefit(%i: i32, %j: i32, %f: f32) -> (i32) {
  %0 = "mill.neg"(%i) : (i32) -> i32
  %1 = "mill.r12"(%0) : (i32) -> i32
  return %1 : i32
}

func.func @built_types(%i: i32, %j: i32, %f: f32) -> (i32) {
  %0 = "mill.r13"(%f) : (f32) -> i32
  return %0 : i32
}

func.func @conditions(%i: i32, %j: i32, %f: f32) -> (i32, i32) {
  %0 = "mill.scale"(%i) <{by = 5 : i32}> : (i32) -> i32
  %1 = "mill.scale"(%0) <{by = 2 : i32}> : (i32) -> i32
  %2 = "mill.r14"(%1) : (i32) -> i32
  %3 = "mill.scale"(%1) <{by = 9 : i32}> : (i32) -> i32
  %4 = "mill.r14"(%3) : (i32) -> i32
  return %2, %4 : i32, i32
}

func.func @bound_results(%i: i32, %j: i32, %f: f32) -> (i32) {
  %0, %1 = "mill.split"(%i) : (i32) -> (i32, i32)
  %2 = "mill.r15"(%0) : (i32) -> i32
  return %2 : i32
}

func.func @located(%i: i32, %j: i32, %f: f32) -> (i32) {
  %0 = "mill.neg"(%i) : (i32) -> i32 loc("neg")
  %1 = "mill.r16"(%0) : (i32) -> i32 loc("r16")
  return %1 : i32
}

func.func @trait(%i: i32, %j: i32, %f: f32) -> (i32, i32, i32) {
  %0 = "mill.add"(%i, %j) : (i32, i32) -> i32
  %1 = "mill.r17"(%0) : (i32) -> i32
  %2 = "mill.r17"(%i) : (i32) -> i32
  %3 = "mill.cast"(%i) : (i32) -> i32
  %4 = "mill.r17"(%3) : (i32) -> i32
  return %1, %2, %4 : i32, i32, i32
}

func.func @several(%i: i32, %j: i32, %f: f32) -> (i32, i32) {
  %0, %1 = "mill.two"(%f) : (f32) -> (i32, i32)
  return %0, %1 : i32, i32
}

func.func @variadic_results(%i: i32, %j: i32, %f: f32) -> (i32, i32, i32) {
  %0, %1, %2 = "mill.many"(%i) : (i32) -> (i32, i32, i32)
  return %0, %1, %2 : i32, i32, i32
}

func.func @no_results(%i: i32, %j: i32, %f: f32) {
  %0 = "mill.neg"(%i) : (i32) -> i32
  "mill.sink"(%0) : (i32) -> ()
  return
}
