fn add(left, right) {
    let sum = left + right;
    sum
}
