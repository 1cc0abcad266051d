; In the syntax of LLVM 14, the last to make code objects v2 and v3. LLVM 22 reads it too.
@tile = internal addrspace(3) global [128 x i32] undef

define amdgpu_kernel void @store(i8 %tag, i32 addrspace(1)* %out, i32 %value) {
  store i32 %value, i32 addrspace(1)* %out
  ret void
}

define amdgpu_kernel void @share(i32 addrspace(1)* %out, i32 %index) !reqd_work_group_size !0 {
  %slot = getelementptr [128 x i32], [128 x i32] addrspace(3)* @tile, i32 0, i32 %index
  %value = load volatile i32, i32 addrspace(3)* %slot
  store i32 %value, i32 addrspace(1)* %out
  ret void
}

!0 = !{i32 16, i32 4, i32 2}
