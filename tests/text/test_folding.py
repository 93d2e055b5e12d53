from yinyi.text.folding import fold_script, folding_table, script_forms, to_traditional


def test_traditional_and_japanese_forms_fold_to_simplified_ones():
    assert fold_script("歐巴馬 Obama 澤沢 髙") == "欧巴马 Obama 泽泽 高"
    assert set("泽澤沢") <= set(script_forms("沢"))


def test_folding_twice_changes_nothing_more():
    assert not set(folding_table().values()) & set(folding_table())


def test_names_keep_the_characters_that_are_traditional_too():
    assert to_traditional("里姆斯基 范德萨 欧巴马") == "里姆斯基 范德薩 歐巴馬"
