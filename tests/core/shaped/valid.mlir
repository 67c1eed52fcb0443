memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]> {alignment = 16 : i64}
memref.global @blank : memref<4xf32, 3> = uninitialized
memref.global "private" @outside : memref<f32>
memref.global @few : memref<4xi8> = sparse<[[1]], [7]>
func.func @buffers(%n: index, %x: f32) {
  %g = memref.get_global @table : memref<2x2xi32>
  %a = memref.alloc(%n)[%n] {alignment = 8} : memref<?x4xf32, strided<[4, 1], offset: ?>>
  %s = memref.alloca() : memref<4xf32>
  %r = memref.realloc %s(%n) : memref<4xf32> to memref<?xf32>
  %k = memref.alloca_scope -> (f32) {
    memref.alloca_scope.return %x : f32
  }
  %v = memref.load %a[%n, %n] {nontemporal = true} : memref<?x4xf32, strided<[4, 1], offset: ?>>
  memref.store %v, %s[%n] : memref<4xf32>
  memref.prefetch %s[%n], read, locality<2>, data : memref<4xf32>
  memref.copy %s, %r : memref<4xf32> to memref<?xf32>
  %o = memref.atomic_rmw maximumf %x, %s[%n] : (f32, memref<4xf32>) -> f32
  %p = memref.generic_atomic_rmw %s[%n] : memref<4xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  }
  %t = memref.alloca() : memref<1xi32>
  memref.dma_start %s[%n], %r[%n], %n, %t[%n], %n, %n : memref<4xf32>, memref<?xf32>, memref<1xi32>
  memref.dma_wait %t[%n], %n : memref<1xi32>
  memref.dealloc %r : memref<?xf32>
  return
}
// -----
func.func @views(%m: memref<6x4xf32>, %b: memref<64xi8>, %l: memref<2xindex>, %n: index) {
  %c = memref.cast %m : memref<6x4xf32> to memref<*xf32>
  %s = memref.memory_space_cast %m : memref<6x4xf32> to memref<6x4xf32, 1>
  %r = memref.rank %c : memref<*xf32>
  %d = memref.dim %c, %n : memref<*xf32>
  %a = memref.assume_alignment %m, 16 : memref<6x4xf32>
  %u, %w = memref.distinct_objects %m, %b : memref<6x4xf32>, memref<64xi8>
  %v = memref.subview %m[%n, 1] [3, 1] [2, 1] : memref<6x4xf32> to memref<3xf32, strided<[8], offset: ?>>
  %i = memref.reinterpret_cast %m to offset: [2], sizes: [%n], strides: [3] : memref<6x4xf32> to memref<?xf32, affine_map<(i) -> (i * 3 + 2)>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %i : memref<?xf32, affine_map<(i) -> (i * 3 + 2)>> -> memref<f32>, index, index, index
  %p = memref.extract_aligned_pointer_as_index %m : memref<6x4xf32> -> index
  %e = memref.expand_shape %m [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32> into memref<2x3x4xf32>
  %o = memref.collapse_shape %m [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  %h = memref.reshape %m(%l) : (memref<6x4xf32>, memref<2xindex>) -> memref<?x?xf32>
  %t = memref.transpose %m (i, j) -> (j, i) : memref<6x4xf32> to memref<4x6xf32, strided<[1, 4]>>
  %y = memref.view %b[%n][%n] : memref<64xi8> to memref<?x2xf16>
  return
}
// -----
func.func @tensors(%t: tensor<6x4xf32>, %k: tensor<3x1xindex>, %l: tensor<1xindex>, %n: index, %x: f32) {
  %e = tensor.empty(%n) : tensor<?x4xf32>
  %s = tensor.splat %x[%n] : tensor<?xf32>
  %f = tensor.from_elements %x, %x : tensor<2x1xf32>
  %g = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %p = tensor.pad %t nofold low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<6x4xf32> to tensor<9x?xf32>
  %a = tensor.extract %t[%n, %n] : tensor<6x4xf32>
  %b = tensor.insert %x into %t[%n, %n] : tensor<6x4xf32>
  %c = tensor.cast %t : tensor<6x4xf32> to tensor<*xf32>
  %w = tensor.bitcast %t : tensor<6x4xf32> to tensor<6x4xi32>
  %r = tensor.rank %c : tensor<*xf32>
  %d = tensor.dim %e, %n : tensor<?x4xf32>
  %j = tensor.concat dim(0) %t, %e : (tensor<6x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %v = tensor.extract_slice %t[%n, 0] [1, 4] [1, 1] : tensor<6x4xf32> to tensor<4xf32>
  %u = tensor.insert_slice %v into %t[2, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<6x4xf32>
  %h = tensor.gather %t[%k] gather_dims([0]) : (tensor<6x4xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>
  %z = tensor.scatter %h into %t[%k] scatter_dims([0]) unique : (tensor<3x4xf32>, tensor<6x4xf32>, tensor<3x1xindex>) -> tensor<6x4xf32>
  %o = tensor.collapse_shape %e [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %y = tensor.expand_shape %o [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  %q = tensor.reshape %t(%l) : (tensor<6x4xf32>, tensor<1xindex>) -> tensor<24xf32>
  %all = scf.forall (%i) in (6) shared_outs(%out = %t) -> tensor<6x4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %v into %out[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<6x4xf32>
    }
  }
  return
}
// -----
func.func @between(%t: tensor<4xf32>, %m: memref<4xf32>, %n: index, %c: i1) {
  %a = bufferization.alloc_tensor(%n) size_hint = %n : tensor<?xf32>
  %b = bufferization.alloc_tensor() copy(%t) {memory_space = 1} : tensor<4xf32>
  %k = bufferization.clone %m : memref<4xf32> to memref<?xf32>
  %u = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %v = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>
  bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  %r = bufferization.dealloc (%k : memref<?xf32>) if (%c) retain (%m : memref<4xf32>)
  bufferization.dealloc_tensor %b : tensor<4xf32>
  return
}
// -----
func.func @moves(%v: vector<4xf32>, %w: vector<2x4xf32>, %s: vector<[8]xf32>, %n: index, %x: f32) {
  %a = vector.extract %w[%n, 3] : f32 from vector<2x4xf32>
  %b = vector.insert %v, %w[1] : vector<4xf32> into vector<2x4xf32>
  %c = vector.extract_strided_slice %w {offsets = [1, 1], sizes = [1, 2], strides = [1, 1]} : vector<2x4xf32> to vector<1x2xf32>
  %d = vector.insert_strided_slice %c, %w {offsets = [0, 2], strides = [1, 1]} : vector<1x2xf32> into vector<2x4xf32>
  %e = vector.broadcast %x : f32 to vector<2x[4]xf32>
  %f = vector.shuffle %v, %v [7, -1, 0] : vector<4xf32>, vector<4xf32>
  %g = vector.transpose %w, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %h = vector.shape_cast %w : vector<2x4xf32> to vector<8xf32>
  %i = vector.bitcast %v : vector<4xf32> to vector<32xi4>
  %j = vector.from_elements %x, %x : vector<2xf32>
  %k:2 = vector.to_elements %j : vector<2xf32>
  %l = vector.interleave %v, %v : vector<4xf32> -> vector<8xf32>
  %m, %o = vector.deinterleave %v : vector<4xf32> -> vector<2xf32>
  %p = vector.scalable.extract %s[4] : vector<4xf32> from vector<[8]xf32>
  %q = vector.scalable.insert %v, %s[0] : vector<4xf32> into vector<[8]xf32>
  %r = vector.step : vector<3xindex>
  %t = vector.vscale
  vector.print %v : vector<4xf32> punctuation <comma>
  return
}
// -----
func.func @memory(%m: memref<?x8xf32>, %t: tensor<8xf32>, %b: memref<2x4xf32>, %v: vector<4xf32>, %p: vector<4xi32>, %n: index, %x: f32) {
  %k = vector.create_mask %n : vector<4xi1>
  %q = vector.constant_mask [1, 2] : vector<4x2xi1>
  %a = vector.load %m[%n, %n] {alignment = 16} : memref<?x8xf32>, vector<4xf32>
  vector.store %a, %m[%n, %n] : memref<?x8xf32>, vector<4xf32>
  %c = vector.maskedload %m[%n, %n], %k, %v : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%n, %n], %k, %v : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
  %d = vector.expandload %m[%n, %n], %k, %v : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%n, %n], %k, %v : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
  %e = vector.gather %t[%n] [%p], %k, %v : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%n, %n] [%p], %k, %v : memref<?x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %f = vector.transfer_read %m[%n, %n], %x, %q {permutation_map = affine_map<(i, j) -> (j, i)>, in_bounds = [true, false]} : memref<?x8xf32>, vector<2x4xf32>
  %g = vector.mask %k { vector.transfer_write %v, %t[%n] : vector<4xf32>, tensor<8xf32> } : vector<4xi1> -> tensor<8xf32>
  %h = vector.type_cast %b : memref<2x4xf32> to memref<vector<2x4xf32>>
  return
}
// -----
func.func @arithmetic(%u: vector<2xf32>, %v: vector<4xf32>, %w: vector<2x4xf32>, %x: f32) {
  %a = vector.fma %v, %v, %v : vector<4xf32>
  %b = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %w, %v, %u : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  %c = vector.outerproduct %u, %v, %w {kind = #vector.kind<maxnumf>} : vector<2xf32>, vector<4xf32>
  %d = vector.reduction <add>, %v, %x fastmath<reassoc> : vector<4xf32> into f32
  %e = vector.multi_reduction <mul>, %w, %v [0] : vector<2x4xf32> to vector<4xf32>
  %f, %g = vector.scan <add>, %w, %u {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<2xf32>
  return
}
