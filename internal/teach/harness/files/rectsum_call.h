#line 1 "the call of solution(board, skill)"
// This follows the solution in its own file, so every name here is one that no macro would take.
#undef int

template <class rectsum_T> struct rectsum_plain { typedef rectsum_T rectsum_type; };
template <class rectsum_T> struct rectsum_plain<rectsum_T&> : rectsum_plain<rectsum_T> {};
template <class rectsum_T> struct rectsum_plain<const rectsum_T> : rectsum_plain<rectsum_T> {};

template <class rectsum_T> auto rectsum_matrix(const int* rectsum_cells, int rectsum_height, int rectsum_width) {
  typename rectsum_plain<rectsum_T>::rectsum_type rectsum_rows(rectsum_height);
  for (auto& rectsum_row : rectsum_rows) {
    rectsum_row.assign(rectsum_cells, rectsum_cells + rectsum_width);
    rectsum_cells += rectsum_width;
  }
  return rectsum_rows;
}

// The numbers are N, M and K, the board and the skills.
template <class rectsum_B, class rectsum_S, class rectsum_F>
long long rectsum_pass(const int* rectsum_n, rectsum_F rectsum_f) {
  auto rectsum_board = rectsum_matrix<rectsum_B>(rectsum_n + 3, rectsum_n[0], rectsum_n[1]);
  auto rectsum_skill = rectsum_matrix<rectsum_S>(rectsum_n + 3 + rectsum_n[0] * rectsum_n[1], rectsum_n[2], 6);
  return rectsum_f(static_cast<rectsum_B&&>(rectsum_board), static_cast<rectsum_S&&>(rectsum_skill));
}

template <class rectsum_R, class rectsum_B, class rectsum_S>
long long rectsum_invoke(const int* rectsum_n, rectsum_R (*rectsum_f)(rectsum_B, rectsum_S)) {
  return rectsum_pass<rectsum_B, rectsum_S>(rectsum_n, rectsum_f);
}

template <class rectsum_R, class rectsum_C, class rectsum_B, class rectsum_S>
long long rectsum_invoke(const int* rectsum_n, rectsum_R (rectsum_C::*rectsum_f)(rectsum_B, rectsum_S)) {
  return rectsum_pass<rectsum_B, rectsum_S>(rectsum_n, [=](rectsum_B rectsum_b, rectsum_S rectsum_s) {
    return (new rectsum_C()->*rectsum_f)(rectsum_b, rectsum_s);
  });
}

template <class rectsum_R, class rectsum_C, class rectsum_B, class rectsum_S>
long long rectsum_invoke(const int* rectsum_n, rectsum_R (rectsum_C::*rectsum_f)(rectsum_B, rectsum_S) const) {
  return rectsum_pass<rectsum_B, rectsum_S>(rectsum_n, [=](rectsum_B rectsum_b, rectsum_S rectsum_s) {
    return (new rectsum_C()->*rectsum_f)(rectsum_b, rectsum_s);
  });
}
