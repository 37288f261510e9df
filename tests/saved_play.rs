#[test]
fn play_one_lamp_1() -> Result<(), Box<dyn std::error::Error>> {
    let text = r"
length = 7
map = '''
......
C@.(.X
......
'''
";
    let mut game = tautline::Game::new(&text.parse()?)?;
    game.walk("DRRRR")?;
    insta::assert_snapshot!(game.wire(), @"
    1 1.5
    3 2 ccw
    5.5 2.5
    ");
    Ok(())
}
