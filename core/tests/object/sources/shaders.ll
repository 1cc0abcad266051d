define amdgpu_ps float @pixel(float %colour) {
  %brighter = fadd float %colour, 1.0
  ret float %brighter
}

define amdgpu_vs float @vertex(float %position) {
  ret float %position
}

define amdgpu_cs void @compute(i32 inreg %unused) {
  ret void
}
