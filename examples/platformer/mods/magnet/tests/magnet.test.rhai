fn TestCoinsWithinReachComeAndOthersStay() {
    test.Load("levels/Day");
    let coins = level.ByTag("Coin").len();
    test.Step(60);
    test.Equal(level.ByTag("Coin").len(), coins);

    // The three over the first gap are 6 to 8 m away, and the next over 11.
    settings.Set("reach", 10.0);
    test.Step(90);
    test.Equal(level.ByTag("Coin").len(), coins - 3);
    test.Equal(game.baseState.coins, 3);
}
